// Every change has two steps. `count` decides what the change is about, and its result is stored as a preview. `apply`
// carries that out, perhaps much later and in another admin process, so it must depend only on what was stored.

import { indexableId } from "@hookwell/core";
import type * as db from "@hookwell/db";
import type { Progress } from "../audit.ts";
import type { Counts } from "../counts.ts";
import { OperationError } from "../operation-error.ts";
import type { Parts } from "../parts.ts";
import type { AuditedRequest } from "../previews.ts";
import type { Change, Preview } from "../schemas/changes.ts";

/** Commits one bounded piece of a change with its audit record. It throws once admin is stopping. */
export type Batch<Position = never> = <Result extends Progress<Position>>(
  work: (tx: db.Queryable, position: Position) => Promise<Result>,
) => Promise<Result>;

/** The preview that is being made. */
export interface Draft {
  id: string;
  /** Adds ids or keys to its targets. */
  add(items: readonly string[]): Promise<void>;
}

type Optional = "breakdown" | "examples";

export interface Counted<Terms, Position = never> {
  request: AuditedRequest;
  preview: Omit<Preview, "id" | Optional> & Partial<Pick<Preview, Optional>>;
  /** What `apply` needs besides the targets. It is stored as JSON, unencrypted, so it must hold no payload. */
  terms: Terms;
  /** Where the work starts, for a change that does not use `eachBatch`. With one, two admins may share the work. */
  position?: Position;
}

export interface TargetProgress {
  counts: Counts;
  /** The number of targets in the batch, by default. */
  done?: number;
  afterCommit?(): void;
}

export interface Work<Terms, Position> {
  /** The id of the audit record. */
  id: string;
  terms: Terms;
  batch: Batch<Position>;
  /** Passes the preview's targets to `work`, a batch at a time. Each batch commits once, even after an interruption. */
  eachBatch(work: (tx: db.Queryable, items: string[]) => Promise<TargetProgress>): Promise<void>;
}

/** How the audit names and describes one kind of record. */
export interface Wording {
  action: string;
  /** What has been done so far, as a sentence or two. */
  summarize(request: Change["request"], counts: Counts, state: Change["state"]): string;
  /** The title of a finished record that someone may have to show as proof. */
  receiptTitle?: string;
}

/** Terms and positions go through Postgres, so only the change itself knows their types. */
export interface ChangeKind<Request = unknown, Terms = unknown, Position = object> extends Wording {
  /** Whether a repeated request continues its unfinished change, instead of starting over. */
  continuesUnfinished?: boolean;
  /** For a change to one thing, which is not counted first. Nobody has seen a preview, so it is never finished later. */
  isImmediate?: boolean;
  /** It changes nothing but the draft. */
  count(parts: Parts, input: Request, draft: Draft): Promise<Counted<Terms, Position>>;
  /**
   * Throws an OperationError if what the preview said no longer holds. That refuses a confirmation, which then leaves no
   * record. It is also called before each batch, and then makes the change fail for good.
   */
  check?(parts: Parts, tx: db.Queryable, terms: Terms): Promise<unknown>;
  /**
   * Returns the notes for the audit record. It is called again to finish an interrupted change. With the count `failed`,
   * the change ends as a failure.
   */
  apply(parts: Parts, work: Work<Terms, Position>): Promise<string[]>;
  /**
   * For a change that another process completes. It brings an unfinished record up to date before anyone reads it,
   * and returns the notes if nothing is left.
   */
  follow?(parts: Parts, position: Position, batch: Batch<Position>): Promise<string[] | undefined>;
}

/** Returns the refusal of a change's `check`, if there is one. */
export async function findRefusal(parts: Parts, tx: db.Queryable, kind: ChangeKind, terms: unknown) {
  try {
    await kind.check?.(parts, tx, terms);
    return undefined;
  } catch (error) {
    if (error instanceof OperationError) return error;
    throw error;
  }
}

/** A request as the audit keeps it. One with filters of events needs `auditedFilters`. */
export function audited(request: Record<string, string | boolean | undefined>) {
  const given = Object.entries(request).filter(([, value]) => value);
  // Postgres cannot store NUL or half of a surrogate pair in JSON.
  const storable = (value: unknown) => (typeof value === "string" ? indexableId(value) : value);
  return Object.fromEntries(given.map(([name, value]) => [name, storable(value)])) as AuditedRequest;
}

/** The count of targets that no longer needed the change. It is left out of a record that has none. */
export const skipped = (count: number): Counts => (count > 0 ? { skipped: count } : {});
