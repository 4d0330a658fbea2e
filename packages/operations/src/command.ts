// How an operation appears on the command line. The command runs on the operator's machine and calls admin's API.
import type { Operation } from "./operation.ts";
import type { Change } from "./schemas/changes.ts";

/** A command's arguments and flags, by their names in camel case. A flag that takes no value is `true`. */
export type Values = Partial<Record<string, string>>;

export interface Command<Result = unknown> {
  /** Such as `events show <id>`. Each argument is the input's field of the same name. */
  usage: string;
  description: string;
  /** Printed by `--help`, below the flags. */
  details?: string;
  /** The arguments' fields, where the usage calls them something else. */
  argumentFields?: string[];
  /**
   * The help of each flag, as in `{ "--older-than <time>": "…" }`, which is the field `olderThan`. A flag is required if
   * its field is. The flags for JSON, for paging and for confirming a change are added.
   */
  flags?: Record<string, string>;
  /** The flags that are required although the input does not say so. */
  required?: string[];
  /** The flags that may be given several times. Their values are then a list. */
  repeatable?: string[];
  /** The lines that are printed without `--json`. A change needs none. */
  print?(result: Result): string[];
  /** For a command that does more than call its operation and print the result. */
  action?(cli: CommandLine<Result>, values: Values): Promise<unknown>;
}

export interface RequestOptions {
  upload?: Buffer<ArrayBuffer>;
  /** For a download of any length. fetch still gives up on a connection that stays silent. */
  hasNoDeadline?: boolean;
}

/** What the command line offers to an `action`. */
export interface CommandLine<Result = unknown> {
  /** The command's own operation. */
  operation: Operation<Record<string, unknown>, Result>;
  /** Whether `--yes` was given. */
  yes: boolean;
  /** Does what the command would do without an `action`. Returns undefined if it only counted a change. */
  run(values: Values): Promise<Result | undefined>;
  call<Input, Answer>(operation: Operation<Input, Answer>, input: Input, options?: RequestOptions): Promise<Answer>;
  /** Like `call`, for a reply that is not JSON. */
  request<Input>(operation: Operation<Input>, input: Input, options?: RequestOptions): Promise<Response>;
  getChange(id: string): Promise<Change>;
  /** Waits for the end of a change, and prints it. */
  follow(change: Change): Promise<Change>;
  /** Prints a count, and that nothing was changed. */
  printCount<Count>(count: Count, describe: (count: Count) => string[]): void;
}
