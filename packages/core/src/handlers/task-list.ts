// Checks what one call of a handler enqueues. Nothing is stored here, so the test kit applies the same rules.
import { YEAR_MS } from "../config/check.ts";
import { MAX_JSON_DEPTH, MIB } from "../limits.ts";
import type { Enqueueable, EnqueueOptions } from "./enqueue.ts";
import { PermanentError } from "./errors.ts";
import { applySchema } from "./schema.ts";
import { isTaskSubscription } from "./subscription.ts";

const MAX_DATA_BYTES = 256 * 1024;

/** A task that enqueues itself by mistake would otherwise never stop. */
const MAX_DEPTH = 20;

/** One statement stores the tasks of a call. A batch that passes a limit is split, like any that fails. */
const MAX_PER_CALL = { tasks: 10_000, bytes: 16 * MIB };

export interface NewTask<Parent> {
  parent: Parent;
  name: string;
  /** JSON. */
  data: Buffer;
  key: string | undefined;
  delayMs: number;
  /** A handler's task has 1, a task of that task has 2, and so on. */
  depth: number;
}

/** Says where a value has something that JSON would change or lose. A field that is undefined may be left out. */
function findNonJson(value: unknown, depth = 0): { path: string; what: string } | undefined {
  const found = (what: string) => ({ path: "", what });
  if (value === null || typeof value === "string" || typeof value === "boolean") return undefined;
  if (typeof value === "number") return Number.isFinite(value) ? undefined : found(String(value));
  if (typeof value !== "object") return found(value === undefined ? "undefined" : `a ${typeof value}`);
  if (depth >= MAX_JSON_DEPTH) return found(`circular, or more than ${MAX_JSON_DEPTH} levels deep`);
  const isArray = Array.isArray(value);
  // A plain object may come from another realm, as in Jest, so its prototype need not be our own Object's.
  if (!isArray && Object.getPrototypeOf(Object.getPrototypeOf(value) ?? Object.prototype) !== null) {
    return found(`an instance of ${value.constructor?.name}`);
  }
  for (const [step, inner] of isArray ? value.entries() : Object.entries(value)) {
    const problem = isArray || inner !== undefined ? findNonJson(inner, depth + 1) : undefined;
    if (problem) return depth < 5 ? { ...problem, path: `.${step}${problem.path}` } : problem;
  }
  return undefined;
}

export function encodeTaskData(name: string, data: unknown): Buffer {
  const problem = findNonJson(data);
  if (problem) {
    throw new Error(
      `The data for task "${name}" is not JSON: data${problem.path} is ${problem.what}. ` +
        "Use only plain objects, arrays, strings, finite numbers, booleans and null.",
    );
  }
  const encoded = Buffer.from(JSON.stringify(data));
  if (encoded.length <= MAX_DATA_BYTES) return encoded;
  throw new Error(
    `The data for task "${name}" is too large: ${encoded.length} bytes, and the limit is 256 KiB. ` +
      "Pass an id, and let the task read the rest.",
  );
}

function checkOptions(name: string, options: EnqueueOptions) {
  const { key, delayMs = 0, ...others } = options;
  const refuse = (problem: string) => new Error(`enqueue for task "${name}": ${problem}.`);
  const [unknown] = Object.keys(others);
  if (unknown !== undefined) throw refuse(`${unknown} is not an option. Use key or delayMs`);
  if (key !== undefined && (typeof key !== "string" || key === ""))
    throw refuse("key must be a string that is not empty");
  if (!Number.isFinite(delayMs) || delayMs > YEAR_MS) throw refuse("delayMs must be a number, and at most a year");
  // A delay until a time that has just passed is negative.
  return { key, delayMs: Math.max(Math.ceil(delayMs), 0) };
}

/** `Parent` is the run that enqueues. Its `depth` is 0 unless it is a task. */
export class TaskList<Parent extends { depth: number }> {
  readonly #configured: ReadonlySet<string> | undefined;
  readonly #tasks: NewTask<Parent>[] = [];
  readonly #checks: Promise<void>[] = [];
  #bytes = 0;

  /** `configured` has the names of the config's tasks, if there is a config. */
  constructor(configured?: ReadonlySet<string>) {
    this.#configured = configured;
  }

  /** The data is copied at once, so the call counts even if nobody awaits it. */
  add(parent: Parent, task: Enqueueable, data: unknown, options?: EnqueueOptions): Promise<void> {
    const checking = this.#add(parent, task, data, options ?? {});
    checking.catch(() => {});
    this.#checks.push(checking);
    return checking;
  }

  async #add(parent: Parent, task: Enqueueable, given: unknown, options: EnqueueOptions): Promise<void> {
    if (!task?.subscription || !isTaskSubscription(task.subscription)) {
      throw new Error("enqueue needs a task from defineTask as its first argument.");
    }
    const { name, schema } = task;
    if (this.#configured?.has(name) === false) {
      throw new Error(`Task "${name}" is not in the config, so no worker would run it. Add it to handlers.`);
    }
    if (parent.depth >= MAX_DEPTH) {
      throw new PermanentError(
        `Task "${name}" would pass the depth limit of ${MAX_DEPTH} tasks in a chain. To wait for something, throw RetryLaterError.`,
      );
    }
    const data = encodeTaskData(name, given);
    this.#bytes += data.length;
    if (this.#tasks.length >= MAX_PER_CALL.tasks || this.#bytes > MAX_PER_CALL.bytes) {
      throw new Error(
        "One call may enqueue up to 10,000 tasks, with 16 MiB of data in all. Let each task take a part of the work.",
      );
    }
    this.#tasks.push({ parent, name, data, depth: parent.depth + 1, ...checkOptions(name, options) });
    const checked = schema && (await applySchema(schema, "data", JSON.parse(data.toString())));
    if (typeof checked === "string") throw new Error(`The data for task "${name}" does not fit its schema. ${checked}`);
  }

  /** Rejects if any task was refused, even if the handler caught that error. The run would commit without its task. */
  async finish(): Promise<readonly NewTask<Parent>[]> {
    await Promise.all(this.#checks);
    return this.#tasks;
  }
}
