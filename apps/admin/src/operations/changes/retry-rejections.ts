// Admin only marks rejections for retry. Ingest verifies them again when it next runs, and stores each outcome. The
// audit record lists the rejections that are still open, so it gets the true result even if admin has stopped waiting.

import { setTimeout as sleep } from "node:timers/promises";
import { counted } from "@hookwell/core";
import * as db from "@hookwell/db";
import {
  type AuditRecord,
  audited,
  type Batch,
  breakDown,
  type Counted,
  type Counts,
  defineChange,
  describeOwner,
  filterHints,
  name,
  OperationError,
  type Parts,
  PREVIEW_ROWS,
  readAudit,
  rejectionExample,
  requireSource,
  skipped,
  tenantId,
  withoutZeros,
} from "@hookwell/operations";
import { z } from "zod";

/** Ingest looks about once a second. */
const WAIT_FOR_INGEST_MS = 10_000;

const NO_INGEST =
  "No ingest has taken the rest. They stay marked until one runs that has their source and any encryption key that they need. This record then shows the result.";
const REFUSED = "Those refused again are still kept. `hookwell rejections explain <id>` looks for the cause.";

const input = z.strictObject({ source: name, tenant: tenantId.optional() });

interface Position {
  /** The rejections whose outcome is not counted yet. Null until they are marked. */
  waiting: string[] | null;
  /** The notes for the finished record. */
  notes: string[];
}

const isOpen = ({ retryState }: Pick<db.RejectionRow, "retryState">) =>
  retryState === "requested" || retryState === "checking";

/** Counts the retries that ingest has settled. */
async function collect(tx: db.Queryable, position: Position) {
  const ids = position.waiting ?? [];
  const rows = await db.readRetryStates(tx, ids);
  const having = (state: db.RetryOutcome) => rows.filter((row) => row.retryState === state).length;
  const waiting = rows.filter(isOpen).map((row) => row.id);
  const counts = { accepted: having("accepted"), duplicate: having("duplicate"), refused: having("refused") };
  const notes = counts.refused > 0 ? [...new Set([REFUSED, ...position.notes])] : position.notes;
  return {
    done: ids.length - waiting.length,
    // In every change, `skipped` counts the targets that have changed since the preview.
    counts: { ...counts, ...withoutZeros({ filtered: having("skipped"), dropped: ids.length - rows.length }) },
    position: { waiting, notes },
  };
}

/** Returns the position after recording what ingest has settled. It writes nothing if nothing has moved. */
async function recordOutcomes({ sql }: Parts, position: Position, batch: Batch<Position>): Promise<Position> {
  if (!position.waiting) return position;
  const stillOpen = (await db.readRetryStates(sql, position.waiting)).filter(isOpen);
  return stillOpen.length === position.waiting.length ? position : (await batch(collect)).position;
}

async function warnOfNoIngest(sql: db.Database, source: string): Promise<string[]> {
  const { liveSources } = await db.readIngestStatus(sql);
  if (liveSources.includes(source)) return [];
  return [`No ingest is running for ${source}, so the retries will wait until one starts.`];
}

/** Counts and describes the refused deliveries that a retry leaves behind. */
async function findTheRest(sql: db.Queryable, owner: z.infer<typeof input>) {
  const lost = await db.readLostDeliveries(sql, owner);
  const others = await db.countOtherRefusals(sql, owner);
  const notes = lost.length > 0 ? Object.values(db.describeLostDeliveries(owner.source, lost)) : [];
  if (others > 0) {
    notes.push(
      `${counted(others, "other")} failed on more than the signature, and cannot be retried. ` +
        "If the vendor sent them, fix the cause that `hookwell rejections explain <id>` names, and have them sent again.",
    );
  }
  return { counts: withoutZeros({ lost: db.totalLost(lost), unretryable: others }), notes };
}

function summarize(request: Parameters<typeof describeOwner>[0], counts: Counts): string {
  const { accepted = 0, duplicate = 0, filtered = 0, refused = 0, dropped = 0, lost = 0 } = counts;
  return (
    `Retried ${counted(accepted + duplicate + filtered + refused, "rejection")} of ${describeOwner(request)}: ` +
    `${accepted} accepted, ${duplicate} duplicate, ` +
    (filtered > 0 ? `${filtered} skipped by a filter or an erasure, ` : "") +
    `${refused} refused again.` +
    (dropped > 0 ? ` The outcome of ${counted(dropped, "other")} is no longer kept.` : "") +
    (lost > 0 ? ` The vendor must resend ${counted(lost, "other")}.` : "")
  );
}

export const retryChange = defineChange({
  action: "retry",
  path: "/rejections/retry",
  summary: "Verify rejections again",
  input,
  command: {
    usage: "rejections retry",
    description: "verify again the deliveries that failed only on their signature",
    flags: { "--source <name>": "the source", "--tenant <id>": "only this tenant's" },
  },
  summarize,

  async count(parts, owner): Promise<Counted<{ ids: string[] }, Position>> {
    const { sql, config } = parts;
    requireSource(config, owner.source);
    const retryable = await db.listRetryable(sql, owner);
    const { counts, notes } = await findTheRest(sql, owner);
    const valuesOf = (field: "code" | "tenant") => retryable.map((rejection) => rejection[field]);
    return {
      request: audited(owner),
      terms: { ids: retryable.map(({ id }) => id) },
      position: { waiting: null, notes: [] },
      preview: {
        count: retryable.length,
        summary: `Verify ${counted(retryable.length, "rejection")} of ${describeOwner(owner)} again, with the secrets that ingest has now.`,
        counts,
        breakdown: [...breakDown("code", valuesOf("code")), ...breakDown("tenant", valuesOf("tenant"))],
        examples: retryable.slice(0, PREVIEW_ROWS).map(rejectionExample),
        notes: [
          ...(retryable.length > 0 ? await warnOfNoIngest(sql, owner.source) : await filterHints(parts, owner, 0)),
          ...notes,
        ],
      },
    };
  },

  async apply(parts, { id, terms: { ids }, batch }) {
    let { position } = await batch(async (tx, position) => {
      if (position.waiting) return { done: 0, counts: {}, position };
      const waiting = await db.requestRetries(tx, ids);
      const gone = ids.length - waiting.length;
      // The rest is counted again, because some of the preview's rejections may have been lost since.
      const { request } = (await readAudit(tx, id)) as AuditRecord;
      const { counts, notes } = await findTheRest(tx, request as z.infer<typeof input>);
      return { done: gone, counts: { ...counts, ...skipped(gone) }, position: { waiting, notes } };
    });
    for (let giveUpAt = Date.now() + WAIT_FOR_INGEST_MS; position.waiting?.length; ) {
      if (Date.now() > giveUpAt) throw new OperationError("unavailable", NO_INGEST);
      await sleep(200);
      const next = await recordOutcomes(parts, position, batch);
      if (next !== position) giveUpAt = Date.now() + WAIT_FOR_INGEST_MS;
      position = next;
    }
    return position.notes;
  },

  async follow(parts, position, batch) {
    const { waiting, notes } = await recordOutcomes(parts, position, batch);
    return waiting?.length === 0 ? notes : undefined;
  },
});
