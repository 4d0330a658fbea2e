// The tasks of one attempt, from `enqueue` until they are staged. See store/tasks/stage-tasks.ts in the database package.
import { type AnyHandler, type Enqueue, MIB, type SendStatement, TaskList } from "@hookwell/core";
import { type ClaimedRun, type Database, encodeTasks, type Keyring, type Staging, stageTasks } from "@hookwell/db";
import { batchCalls } from "@hookwell/service";
import { sendTasks, UnawaitedWork } from "@hookwell/tx";

export interface TaskTools {
  keyring: Keyring;
  /** The names of the config's tasks. */
  names: ReadonlySet<string>;
  stage(staging: Staging): Promise<unknown>;
}

/** Attempts that stage their tasks at the same time share one commit. */
export function createTaskTools(sql: Database, keyring: Keyring, configured: readonly AnyHandler[]): TaskTools {
  const stage = batchCalls({ maxWeight: 4 * MIB, weigh: ({ encoded }: Staging) => encoded.length }, (stagings) =>
    stageTasks(sql, stagings).then(() => stagings),
  );
  return { keyring, stage, names: new Set(configured.filter(({ source }) => !source).map(({ name }) => name)) };
}

export class AttemptTasks {
  readonly unawaited = new UnawaitedWork();
  /** Known after `close`. */
  count = 0;
  readonly #tools: TaskTools;
  #list: TaskList<ClaimedRun> | undefined;
  #encoded = "[]";

  constructor(tools: TaskTools) {
    this.#tools = tools;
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

  /** In the handler's own transaction, because a pooler may have no other connection to give until that has ended. */
  stageInside(send: SendStatement): Promise<unknown> | undefined {
    return this.count > 0 ? sendTasks(send, this.#encoded) : undefined;
  }

  /** No rollback removes these. So for `repeated` runs, they replace the tasks of any earlier call, even with none. */
  stageOutside(repeated: readonly ClaimedRun[]): Promise<unknown> | undefined {
    const { names, stage } = this.#tools;
    return this.count > 0 || (repeated.length > 0 && names.size > 0)
      ? stage({ encoded: this.#encoded, repeated })
      : undefined;
  }
}
