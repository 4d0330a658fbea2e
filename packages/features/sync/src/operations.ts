// The same two calls over HTTP, for apps in other languages.
import type { Database } from "@hookwell/db";
import { type Context, defineOperation, OperationError, rowId, time } from "@hookwell/operations";
import { z } from "zod";
import { EntityCalls } from "./entity-calls.ts";
import { syncInput, waitInput } from "./inputs.ts";

const waitResult = z
  .object({
    entity: z
      .object({
        kind: z.string(),
        id: z.string(),
        scope: z.string().optional(),
        tenant: z.string().optional(),
        status: z.string().nullable(),
        changedAt: time,
        conflict: z.boolean(),
        version: z.int(),
        eventId: rowId,
        object: z
          .unknown()
          .optional()
          .describe("The vendor's object, where the provider has one. A viewer does not get it"),
      })
      .nullable(),
    handled: z
      .boolean()
      .describe("Whether the wait succeeded, and the entity's onLatest handlers have committed this state"),
  })
  .meta({ id: "WaitResult" });

type Result = z.output<typeof waitResult>;

/** One for each admin, made by its first call. */
const callsByPool = new WeakMap<Database, EntityCalls>();

async function call(method: "sync" | "waitFor", context: Context, input: unknown): Promise<Result> {
  const { sql, keyring, queues, config, directory, stopping = new AbortController().signal, signal } = context;
  const calls = callsByPool.get(sql) ?? new EntityCalls({ sql, keyring, queues, config, directory, stopping });
  callsByPool.set(sql, calls);
  const { entity = null, handled } = await calls[method](input, signal).catch((error) => {
    throw signal?.aborted ? new OperationError("unavailable", "The caller went away.") : error;
  });
  return { entity, handled };
}

const eventRead = ({ entity }: Result) => (entity?.object === undefined ? undefined : entity.eventId);

export const syncEntity = defineOperation({
  role: "operator",
  route: "POST /entity/sync",
  summary: "Ask the vendor about an entity, and wait for its handlers",
  input: syncInput,
  output: waitResult,
  eventRead,
  run: (context, input) => call("sync", context, input),
});

export const waitForEntity = defineOperation({
  role: "viewer",
  route: "POST /entity/wait",
  summary: "Wait for an entity's status and its handlers",
  input: waitInput,
  output: waitResult,
  eventRead,
  hide: ({ entity, handled }) => ({ entity: entity && { ...entity, object: undefined }, handled }),
  run: (context, input) => call("waitFor", context, input),
});
