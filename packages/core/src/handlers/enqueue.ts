import type { StandardSchemaV1 } from "@standard-schema/spec";
import type { Subscription } from "./subscription.ts";

/** The part of a task that `enqueue` needs. `Input` is the type of the data that it takes for that task. */
export interface Enqueueable<Input = never> {
  name: string;
  /** A handler that has a source cannot be enqueued. */
  source?: undefined;
  subscription: Subscription;
  schema?: StandardSchemaV1;
  /** It exists only for the compiler. */
  "~input"?: (data: Input) => void;
}

export interface EnqueueOptions {
  /**
   * A task with a key that it already has for this tenant is not added, even if the first one is dead or cancelled. A key
   * lasts for `keyDays`, and stays with its first tenant if a reindex moves the event.
   */
  key?: string;
  /** How long after the commit the task may start. At most a year. */
  delayMs?: number;
}

export type Enqueue = <Input>(
  task: Enqueueable<Input>,
  data: NoInfer<Input>,
  options?: EnqueueOptions,
) => Promise<void>;
