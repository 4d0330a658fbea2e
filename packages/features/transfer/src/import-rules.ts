// When events from another Hookwell may be stored, and which of them may run handlers.

import { type Config, DAY_MS, type ExportedEvent, retentionOf, type Source } from "@hookwell/core";
import { holdReading, type Queryable, readKeysPrunedUntilMs } from "@hookwell/db";
import { OperationError } from "@hookwell/operations";

/** What decides the fate of a source's old events. Both are times in milliseconds. */
export interface Ages {
  bodiesFrom: number;
  /** An earlier event may have been handled here already, with nothing left to show it. */
  keysFrom: number;
}

export async function readAges(sql: Queryable, config: Config, source: Source): Promise<Ages> {
  const { bodyDays, keyDays } = retentionOf(config, source);
  const prunedUntilMs = (await readKeysPrunedUntilMs(sql, source.name)) ?? Number.NEGATIVE_INFINITY;
  return {
    bodiesFrom: Date.now() - bodyDays * DAY_MS,
    keysFrom: Math.max(Date.now() - keyDays * DAY_MS, prunedUntilMs),
  };
}

export const isBefore = (ms: number) => (event: ExportedEvent) => event.receivedAt.getTime() < ms;

export function handlerRule({ keysFrom }: Ages, runHandlers: boolean | undefined) {
  return (event: ExportedEvent) => runHandlers === true && event.content !== undefined && !isBefore(keysFrom)(event);
}

/** With another reading than the stored events have, an old status could count as an entity's first. */
export async function refuseDuringDeploy(
  tx: Queryable,
  source: Source,
  runHandlers: boolean | undefined,
): Promise<void> {
  const standing = await holdReading(tx, source);
  if (standing === "reindexing") {
    throw new OperationError(
      "conflict",
      `A worker is reindexing ${source.name}. Import again when doctor shows that it is done.`,
    );
  }
  if (standing === "other" && runHandlers) {
    throw new OperationError(
      "conflict",
      `The workers read ${source.name} with another preset or other functions than admin. Deploy the same build and ` +
        "config to both, or import without running handlers and then replay.",
    );
  }
}
