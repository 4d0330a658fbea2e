import type { Config, Source } from "@hookwell/core";
import type { Database, Keyring } from "@hookwell/db";
import type { Queues } from "@hookwell/queue";
import type { Log } from "@hookwell/service";
import { OperationError } from "./operation-error.ts";

export interface Parts {
  sql: Database;
  keyring: Keyring;
  queues: Queues;
  config: Config;
  /** Where relative secret files are. */
  directory: string;
  /** Receives the errors of changes that fail after their request has been answered. */
  log?: Log;
  /** Aborted when admin stops. */
  stopping?: AbortSignal;
}

/** Names a source, or one of its tenants, in a sentence. */
export const describeOwner = ({ source, tenant }: { source?: unknown; tenant?: unknown }) =>
  tenant ? `tenant ${tenant} of ${source}` : `${source}`;

export function requireSource({ sources }: Config, name: string): Source {
  const source = sources.find((one) => one.name === name);
  if (source) return source;
  const names = sources.map((one) => one.name).join(", ");
  throw new OperationError("not_found", `The config has no source "${name}". It has: ${names}.`);
}
