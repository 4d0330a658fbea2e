// Alerts cannot report their own failure, so doctor does.
import { type Config, counted, drainGapMs, duration, type Finding, ok, warning } from "@hookwell/core";
import { type Database, readTurn, readWorkerStatus } from "@hookwell/db";
import type { Outbox } from "./outbox.ts";
import { PIPELINE_LEDGER } from "./start-alerts.ts";
import { emptyState, parseState } from "./state.ts";

/** Another process takes over within seconds of a stop. */
const TAKE_OVER_SECONDS = 20;

function checkOutbox([name, { waiting, failure }]: [string, Outbox]): Finding[] {
  if (!failure) return [];
  const age = duration(Math.max(Date.now() - failure.atMs, 0) / 1000);
  const detail = `alerts.${name} ${failure.reason} ${age} ago, and has ${counted(waiting.length, "alert")} waiting.`;
  const remedy = "Check its URL or key, then run `hookwell alerts test`.";
  return [warning("alerts", detail, remedy, { code: "alert_destination_failing", about: name })];
}

export async function checkAlerts(sql: Database, config?: Config): Promise<Finding[]> {
  const [ledger] = await readTurn(sql, { name: PIPELINE_LEDGER });
  // Where only drains send alerts, nobody holds the ledger between them.
  const { lastDrainSeconds } = await readWorkerStatus(sql);
  const gapSeconds = lastDrainSeconds === null ? 0 : drainGapMs(config?.alerts) / 1000;
  if (!ledger || ledger.unheldSeconds > gapSeconds + TAKE_OVER_SECONDS) {
    const remedy =
      "Give ingest, worker and admin the secrets of the config's alerts. Their logs name one that is missing. " +
      "`hookwell dev` sends no alerts.";
    return [warning("alerts", "No process is sending alerts.", remedy, { code: "alerts_unsent" })];
  }
  const { outboxes } = ledger.state ? parseState(ledger.state) : emptyState();
  const failing = Object.entries(outboxes).flatMap(checkOutbox);
  return failing.length > 0 ? failing : [ok("alerts", "A process is watching, and sends alerts.")];
}
