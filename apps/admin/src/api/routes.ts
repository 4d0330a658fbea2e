import { page, paging, typed } from "@hookwell/operations";
import { z } from "zod";
import * as shapes from "../operations/index.ts";

/** A GET takes its input from the query and the path, and a POST from a JSON body. Operations check it themselves. */
export interface Route<Input extends z.ZodObject = z.ZodObject, Output extends z.ZodType = z.ZodType> {
  method: "get" | "post";
  path: string;
  operationId: string;
  summary: string;
  input: Input;
  output: Output;
  run(input: z.input<Input>): Promise<z.output<Output>>;
}

const route =
  (method: Route["method"]) =>
  <Input extends z.ZodObject, Output extends z.ZodType>(
    [path, operationId, summary]: [string, string, string],
    [input, output]: [Input, Output],
    run: Route<Input, Output>["run"],
  ): Route => ({ method, path, operationId, summary, input, output, run });

const [get, post] = [route("get"), route("post")];

function bulk<Input extends z.ZodObject>(
  [path, operationId, summary]: [string, string, string],
  input: Input,
  { preview, start }: shapes.BulkChange<z.input<Input>>,
): Route[] {
  const confirmable = input.extend(shapes.confirmation.shape);
  return [
    post([`${path}/preview`, `${operationId}Preview`, `${summary}: count only`], [input, shapes.preview], preview),
    post([path, operationId, summary], [confirmable, shapes.change], (request) => start(request as z.input<Input>)),
  ];
}

const nothing = z.object({});
export const byId = z.object({ id: z.string() });
const search = z.object({ text: typed.describe("An entity's id, a subject, an event's key or an event's id") });

export function routes(operations: shapes.Operations): Route[] {
  return [
    get(
      ["/overview", "overview", "Deliveries, backlogs, dead runs and secrets"],
      [shapes.overviewQuery, shapes.overview],
      operations.overview,
    ),
    get(["/search", "search", "Find entities and events by any id"], [search, shapes.found], ({ text = "" }) =>
      operations.find(text),
    ),
    get(["/events", "listEvents", "List events"], [shapes.eventQuery, shapes.eventPage], operations.listEvents),
    get(["/events/{id}", "getEvent", "An event with its runs"], [byId, shapes.eventDetail], ({ id }) =>
      operations.getEvent(id),
    ),
    get(
      ["/entities", "listEntities", "List entities"],
      [shapes.entityQuery, shapes.entityPage],
      operations.listEntities,
    ),
    // The id goes in the query, because a sender's id may be `..` or contain a slash, and proxies rewrite such paths.
    get(
      ["/entity", "getEntity", "An entity with its timeline"],
      [shapes.entityName, shapes.entityDetail],
      operations.getEntity,
    ),
    post(
      ["/entity/refresh", "refreshEntity", "Ask the vendor about an entity now"],
      [shapes.entityName, shapes.change],
      operations.refreshEntity,
    ),
    get(
      ["/tenant", "getTenant", "Whether a tenant's connection is working"],
      [shapes.tenantQuery, shapes.tenantDetail],
      operations.getTenant,
    ),
    get(
      ["/handlers", "listHandlers", "List handlers"],
      [nothing, z.array(shapes.handlerSummary)],
      operations.listHandlers,
    ),
    get(
      ["/dead-runs", "listDeadGroups", "Dead runs by error"],
      [shapes.deadGroupsQuery, shapes.deadGroups],
      operations.listDeadGroups,
    ),
    post(["/handlers/pause", "pause", "Pause a handler"], [shapes.handlerRequest, shapes.change], operations.pause),
    post(["/handlers/resume", "resume", "Resume a handler"], [shapes.handlerRequest, shapes.change], operations.resume),
    ...bulk(["/handlers/retire", "retire", "Retire a handler"], shapes.handlerRequest, operations.retire),
    ...bulk(
      ["/sources/retire", "retireSource", "Retire a source, and delete its data"],
      shapes.sourceRequest,
      operations.retireSource,
    ),
    ...bulk(["/replay", "replay", "Run a handler again"], shapes.replayRequest, operations.replay),
    ...bulk(["/cancel", "cancel", "Cancel pending and dead runs"], shapes.cancelRequest, operations.cancel),
    ...bulk(["/events/seed", "seed", "Mark keys as handled"], shapes.seedRequest, operations.seed),
    ...bulk(["/erase", "erase", "Erase a subject's data"], shapes.eraseRequest, operations.erase),
    ...bulk(["/catch-up", "catchUp", "Fetch the events that never arrived"], shapes.catchUpRequest, operations.catchUp),
    ...bulk(["/reindex", "reindex", "Read a source's kept events again"], shapes.sourceRequest, operations.reindex),
    get(
      ["/rejections", "listRejections", "List refused deliveries"],
      [shapes.rejectionQuery, shapes.rejectionPage],
      operations.listRejections,
    ),
    get(["/rejections/{id}", "explainRejection", "Explain a rejection"], [byId, shapes.explanation], ({ id }) =>
      operations.explainRejection(id),
    ),
    ...bulk(
      ["/rejections/retry", "retryRejections", "Verify rejections again"],
      shapes.retryRequest,
      operations.retryRejections,
    ),
    get(["/changes", "listChanges", "The audit list"], [z.object(paging), page(shapes.change)], operations.listChanges),
    get(["/changes/{id}", "getChange", "A change and its progress"], [byId, shapes.change], ({ id }) =>
      operations.getChange(id),
    ),
    get(["/doctor", "doctor", "Check the installation"], [nothing, z.array(shapes.finding)], operations.doctor),
  ];
}
