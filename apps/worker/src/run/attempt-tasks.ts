// The tasks of one attempt, from `enqueue` until they are staged. See store/tasks/stage-tasks.ts in the database package.
import { type AnyHandler, type Enqueue, MIB, TaskList } from "@hookwell/core";
import { type ClaimedRun, type Database, encodeTasks, type Keyring, type Staging, stageTasks } from "@hookwell/db";
import { batchCalls } from "@hookwell/service";
import { type EnqueuedTasks, UnawaitedWork } from "@hookwell/tx";

export interface TaskTools {
  keyring: Keyring;
  /** The names of the config's tasks. */
  names: ReadonlySet<string>;
  stage(staging: Staging): Promise<unknown>;
}

/** Attempts that stage their tasks at the same time share one commit. */
export function createTaskTools(sql: Database, keyring: Keyring, configured: readonly AnyHandler[]): TaskTools {
  const stage = batchCalls({ maxWeight: 4 * MIB, weigh: ({ encoded = "" }: Staging) => encoded.length }, (stagings) =>
    stageTasks(sql, stagings).then(() => stagings),
  );
  return { keyring, stage, names: new Set(configured.filter(({ source }) => !source).map(({ name }) => name)) };
}

export class AttemptTasks implements EnqueuedTasks {
  readonly unawaited = new UnawaitedWork();
  /** Known after `close`. */
  count = 0;
  readonly #tools: TaskTools;
  readonly #repeated: readonly ClaimedRun[];
  readonly #onError: (error: unknown) => never;
  #list: TaskList<ClaimedRun> | undefined;
  #encoded: string | undefined;

  /** `repeated` are the runs that an earlier call may have had under the same token. `onError` hears of Postgres's failures. */
  constructor(tools: TaskTools, repeated: readonly ClaimedRun[], onError: (error: unknown) => never) {
    this.#tools = tools;
    this.#repeated = repeated;
    this.#onError = onError;
  }

  readonly enqueueFor =
    (run: ClaimedRun): Enqueue =>
    (task, data, options) => {
      const { unawaited } = this;
      if (unawaited.closed) return Promise.reject(unawaited.refuseLateQuery());
      this.#list ??= new TaskList(this.#tools.names);
      return this.#list.add(run, task, data, options).catch((error) => Promise.reject(unawaited.watch(error)));
    };

  /** Call it when the handler has returned. It rejects if a task was refused. */
  close(): Promise<void> | undefined {
    this.unawaited.closed = true;
    return this.#list?.finish().then((added) => {
      this.count = added.length;
      this.#encoded = encodeTasks(this.#tools.keyring, added);
    });
  }

  encoded(): string | undefined {
    this.unawaited.throwIfSeen();
    return this.#encoded;
  }

  /** No rollback removes these. So they replace the tasks of any earlier call, even if there are none now. */
  stageOutside(): Promise<unknown> | undefined {
    const { names, stage } = this.#tools;
    const [encoded, repeated] = [this.encoded(), names.size > 0 ? this.#repeated : []];
    return encoded || repeated.length > 0 ? stage({ encoded, repeated }).catch(this.#onError) : undefined;
  }
}
