// The routes that stream NDJSON, which the table of JSON routes cannot describe.
import type { OpenAPIHono, RouteConfig } from "@hono/zod-openapi";
import { exportLine } from "@hookwell/transfer";
import type { Context } from "hono";
import { requires } from "../access/requires.ts";
import type { AdminEnv } from "../env.ts";
import * as shapes from "../operations/index.ts";
import { OperationError } from "../operations/index.ts";

const NDJSON = "application/x-ndjson";

/** The server prints a stream's error, whose message could quote a payload. The cause is in admin's log. */
function hideCause(): never {
  throw new Error("The export was interrupted.");
}

/** Reads the first chunk before the reply starts, so that most failures can still get an error status. */
async function toStream(chunks: AsyncGenerator<Buffer, void>): Promise<ReadableStream> {
  let first: IteratorResult<Buffer, void> | undefined = await chunks.next();
  return new ReadableStream(
    {
      async pull(controller) {
        const next: IteratorResult<Buffer, void> = first ?? (await chunks.next().catch(hideCause));
        first = undefined;
        if (next.done) controller.close();
        else controller.enqueue(next.value);
      },
      cancel: async () => void (await chunks.return()),
    },
    { highWaterMark: 0 },
  );
}

/** Reads to the end even after a damaged line. The connection would otherwise drop before the client has the answer. */
async function withLines<Result>(c: Context, work: (lines: AsyncIterable<Uint8Array>) => Promise<Result>) {
  const body = c.req.raw.body ?? new Blob([]).stream();
  try {
    // A form on another site cannot send this type, so a cookie alone never starts an import.
    if (!/^application\/(x-ndjson|jsonl)\s*(;|$)/i.test(c.req.header("content-type") ?? "")) {
      throw new OperationError("invalid_request", `Send the lines of an export, with Content-Type: ${NDJSON}.`);
    }
    return await work(body.values({ preventCancel: true }));
  } finally {
    await body.pipeTo(new WritableStream()).catch(() => {});
  }
}

/** Call it before the JSON routes are added, or `/events/{id}` would take `/events/export`. */
export function addTransferRoutes(api: OpenAPIHono<AdminEnv>, failure: RouteConfig["responses"][string]): void {
  const lines = { [NDJSON]: { schema: exportLine } };
  api.openAPIRegistry.registerPath({
    method: "get",
    path: "/events/export",
    operationId: "exportEvents",
    summary: "Export events, one on each line, oldest first",
    request: { query: shapes.eventFilters },
    responses: {
      200: {
        description: "The header Hookwell-Change names a change, which is `done` if every line was sent",
        content: lines,
      },
      default: failure,
    },
  });
  api.get("/events/export", async (c) => {
    const { changeId, chunks } = await c.var.operations.exportEvents(c.req.query());
    return c.body(await toStream(chunks), 200, {
      "content-type": NDJSON,
      "content-disposition": `attachment; filename="events-${changeId}.ndjson"`,
      "hookwell-change": changeId,
    });
  });

  const imports = [
    [
      "/events/import/preview",
      "importEventsPreview",
      "Import events: check and count only",
      shapes.importPreview,
      "preview",
    ],
    ["/events/import", "importEvents", "Import events", shapes.change, "start"],
  ] as const;
  for (const [path, operationId, summary, schema, step] of imports) {
    api.openAPIRegistry.registerPath({
      method: "post",
      path,
      operationId,
      summary,
      request: { query: shapes.importQuery, body: { required: true, content: lines } },
      responses: { 200: { description: summary, content: { "application/json": { schema } } }, default: failure },
    });
    // The role is checked before the content type, so that a viewer learns the real obstacle.
    api.post(path, requires("operator"), async (c) =>
      c.json(await withLines<object>(c, (given) => c.var.operations.importEvents[step](c.req.query(), given))),
    );
  }
}
