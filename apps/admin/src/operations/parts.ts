import type { Config } from "@hookwell/core";
import type { Database } from "@hookwell/db";
import type { Queues } from "@hookwell/queue";
import type { Log } from "@hookwell/service";

export interface Parts {
  sql: Database;
  queues: Queues;
  config: Config;
  /** Where relative secret files are. */
  directory: string;
  /** Hears of a change that fails after its request has been answered. */
  log?: Log;
}
