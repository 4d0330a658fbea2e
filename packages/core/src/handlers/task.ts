import type { StandardSchemaV1 } from "@standard-schema/spec";
import { check, functionShape } from "../config/check.ts";
import { is } from "../config/shape.ts";
import type { Payload } from "../events/payload.ts";
import type { RunContext, Transaction } from "./context.ts";
import type { Enqueueable } from "./enqueue.ts";
import { commonFields, type HandlerOptions, type HandlerSettings } from "./handler.ts";

export interface TaskContext<Data = Payload, Tx = Transaction>
  extends Pick<
    RunContext<Data, undefined, Tx>,
    "tx" | "attempt" | "replay" | "idempotencyKey" | "signal" | "log" | "enqueue"
  > {
  /** What was given to `enqueue`, or the output of `schema` for it. */
  data: Data;
  /** The tenant of the event that caused the task. */
  tenant: string | undefined;
}

export interface TaskOptions<Data = Payload, Tx = Transaction, Input = Data>
  extends Omit<HandlerOptions<Data, undefined, Tx>, "run" | "schema"> {
  /** Any Standard Schema. It types `data` and `enqueue`, and is checked in both places. */
  schema?: StandardSchemaV1<Input, Data>;
  run(context: TaskContext<Data, NoInfer<Tx>>): unknown;
}

/** What `defineTask` returns. `Input` is the type of the data that `enqueue` takes for it. */
export interface Task<Input = never>
  extends Omit<HandlerSettings, "run">,
    Pick<Enqueueable<Input>, "source" | "~input"> {
  run: (context: TaskContext) => unknown;
}

const taskShape = is.object({ ...commonFields, run: functionShape });

/**
 * Defines work that starts after a handler has committed. List it in the config's `handlers`.
 *
 * `enqueue` fails the attempt, even if the handler catches the error, if the task is not listed, or if its data is too
 * large, does not match `schema` or is not plain JSON. So convert a Date to text. A task has the tenant, subject and
 * trace of the event that caused it, and its data is not exported.
 *
 * @example
 * const sendWelcome = defineTask({
 *   name: "send-welcome",
 *   schema: z.object({ userId: z.string() }),
 *   run: ({ data, idempotencyKey, signal }) => mail.send(data.userId, { idempotencyKey, signal }),
 * });
 */
export function defineTask<Data = Payload, Tx = Transaction, Input = Data>(
  options: TaskOptions<Data, Tx, Input>,
): Task<Input> {
  const checked = check(taskShape, options, typeof options?.name === "string" ? `Task "${options.name}"` : "A task");
  const subscription = { handler: checked.name, source: "", patterns: [], entityKind: null };
  return { ...checked, run: checked.run as Task["run"], subscription };
}
