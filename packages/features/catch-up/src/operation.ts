// A catch-up on request. Admin lists the vendor's events itself, apart from the workers' schedule, whose cursor it does
// not move. The position is the next page, so an interrupted catch-up continues there.

import { counted, hasTenantSecrets, keyTenantOf, retentionOf, type Source } from "@hookwell/core";
import * as db from "@hookwell/db";
import { findStoredTenantId } from "@hookwell/intake";
import {
  asVendorRefusal,
  audited,
  breakDown,
  type Counted,
  defineChange,
  describeOwner,
  MAX_VENDOR_WAIT_MS,
  matches,
  name,
  OperationError,
  type Parts,
  PREVIEW_ROWS,
  readPeriod,
  requireSource,
  tenantId,
  waitOutVendor,
} from "@hookwell/operations";
import { VendorApiError } from "@hookwell/service";
import { z } from "zod";
import { CONNECTED_NOTE } from "./accounts.ts";
import { type CatchUpPeriod, limitStart, readReach } from "./period.ts";
import { type CatchUpJob, cursorSettings, listPage, storeMissing } from "./recover-page.ts";

/** A preview must answer within a request, so it reads only the start of a long list. */
const PREVIEW = { pages: 20, softMs: 3000, hardMs: 15_000 };

interface Terms extends CatchUpPeriod {
  source: string;
  tenant?: string;
  /** The limits that applied, for the audit record. */
  notes: string[];
}

interface Position {
  cursor?: string;
  /** The `cursorSettings` with which the cursor was read. */
  settings?: string;
  /** Only the first page may show whose events the endpoint receives. */
  accounts?: CatchUpJob["accounts"];
  ended: boolean;
}

const iso = (ms: number) => new Date(ms).toISOString();

function findSource({ config }: Parts, { source: name, tenant }: Pick<Terms, "source" | "tenant">): Source {
  const source = requireSource(config, name);
  const { provider, options } = source;
  const refuse = (detail: string) => new OperationError("invalid_request", detail);
  if (!provider.listEvents) throw refuse(`${name} cannot catch up, because ${provider.name} has no list of events.`);
  if (!options.catchUp) throw refuse(`${name} has no catchUp option. Add it to the source, and restart admin.`);
  if (tenant && !options.tenants) throw refuse(`${name} has no tenants. Leave the tenant out.`);
  if (!tenant && (hasTenantSecrets(source) || !options.api)) {
    throw refuse(`Each tenant of ${name} has its own list of events. Name one with --tenant.`);
  }
  return source;
}

function jobFor(parts: Parts, terms: Omit<Terms, "notes">, signal: AbortSignal): CatchUpJob {
  const source = findSource(parts, terms);
  const { sql, keyring, config, directory } = parts;
  const { keyDays } = retentionOf(config, source);
  return { ...terms, sql, keyring, source, keyDays, directory, signal, recentCursors: [] };
}

async function choosePeriod(
  parts: Parts,
  source: Source,
  since: string,
): Promise<CatchUpPeriod & Pick<Terms, "notes">> {
  const untilMs = Date.now();
  const askedMs = Date.parse(readPeriod({ since }, untilMs).since as string);
  if (askedMs > untilMs) throw new OperationError("invalid_request", `since (${iso(askedMs)}) is in the future.`);
  const { name } = source.provider;
  const reach = await readReach(parts.sql, source, retentionOf(parts.config, source).keyDays);
  const { sinceMs, limit } = limitStart(askedMs, reach, untilMs);
  const reasons = {
    keyDays: `Keys are kept for ${counted(reach.keyDays, "day")} (retention.keyDays), so an older event could be handled twice.`,
    prunedKeys: "A shorter retention.keyDays has pruned keys, so an older event could be handled twice.",
    history: `The history that ${name} lists goes back only ${counted(reach.historyDays ?? 0, "day")}.`,
  };
  const notes = limit ? [`${reasons[limit]} Events before ${iso(sinceMs)} are not fetched.`] : [];
  if (reach.historyDays === undefined) {
    notes.push(`How far back ${name} lists events is not known, so the oldest of this period may be absent.`);
  }
  return { sinceMs, untilMs, notes };
}

async function warnOfEarlierReceiver({ sql, source, sinceMs }: CatchUpJob): Promise<string[]> {
  const before = matches({ source: source.name, until: iso(sinceMs) });
  const [earlier] = await db.withCustomPlan(
    sql,
    sql`select from ${db.e} where ${before} order by ${db.e.id} desc limit 1`,
  );
  if (earlier) return [];
  return [
    `${source.name} has no stored event from before this period. If another receiver handled some of these events, seed their keys first, or they will be handled again.`,
  ];
}

async function countMissing(given: CatchUpJob) {
  const job = { ...given, seen: new Set<string>() };
  const { source, tenant, signal } = job;
  const missing: { key: string; type: string }[] = [];
  const otherTypes = new Set<string>();
  const notes: string[] = [];
  const endsAt = Date.now() + PREVIEW.softMs;
  let [listed, skipped, pages, mayBeOfOthers] = [0, 0, 0, false];
  let cursor: string | undefined;
  try {
    do {
      const page = await listPage(job, cursor);
      for (const { event } of page.missing) if (event) missing.push({ key: event.key, type: event.type });
      for (const type of page.otherTypes) otherTypes.add(type);
      mayBeOfOthers ||= page.missing.some(({ event }) => tenant && event?.tenant !== tenant);
      listed += page.listed;
      skipped += page.skipped;
      cursor = page.next;
    } while (cursor && ++pages < PREVIEW.pages && Date.now() < endsAt);
  } catch (thrown) {
    const tooSlow = `The ${source.provider.name} API did not answer within ${PREVIEW.hardMs / 1000} s.`;
    const error = signal.aborted ? new VendorApiError(tooSlow, { temporary: true }) : thrown;
    // With no page read, a count of 0 would look like good news.
    if (pages === 0 || !(error instanceof VendorApiError && error.temporary)) throw asVendorRefusal(error);
    notes.push(error.message);
  }
  const isPartial = cursor !== undefined;
  if (isPartial) notes.push("The preview stopped early. The catch-up reads the whole list, and may find more.");
  if (skipped > 0) notes.push(`The source's filter skips ${counted(skipped, "more listed event")}.`);
  if (mayBeOfOthers) notes.push("The list does not name tenants, so this count may include other tenants' events.");
  if (job.accounts?.hasConnected) notes.push(CONNECTED_NOTE);
  // A webhook's own list has only what it subscribes to, so the names in `types` are probably wrong.
  if (listed === 0 && otherTypes.size > 0 && source.provider.listEvents?.hook) {
    const examples = [...otherTypes].slice(0, PREVIEW_ROWS).join(", ");
    notes.push(`catchUp.types matches none of the webhook's events. They have types such as ${examples}.`);
  }
  return { missing, listed, isPartial, notes };
}

export const catchUpChange = defineChange({
  action: "catch-up",
  path: "/catch-up",
  summary: "Fetch the events that never arrived",
  input: z.strictObject({
    source: name,
    since: name.describe("ISO 8601 (UTC without a zone), a Unix time, or an age such as `6h`"),
    tenant: tenantId.optional().describe("Required if each tenant has its own secret or API key"),
  }),
  command: {
    usage: "catch-up",
    description: "fetch the events that never arrived from the vendor's list",
    flags: {
      "--source <name>": "the source",
      "--since <time>": "a UTC time, or an age such as 6h",
      "--tenant <id>": "the tenant whose events to list",
    },
  },
  summarize: (request, { listed = 0, recovered = 0, unrecoverable = 0 }) =>
    `Listed ${counted(listed, "event")} of ${describeOwner(request)}, and recovered ${counted(recovered, "that", "that")} had never arrived.` +
    (unrecoverable > 0
      ? ` Skipped ${counted(unrecoverable, "event")} with no key, time or payload in the list, or over maxBodyBytes.`
      : ""),

  async count(parts, { since, ...typed }): Promise<Counted<Terms, Position>> {
    const owner = { ...typed, tenant: await findStoredTenantId(parts.sql, findSource(parts, typed), typed.tenant) };
    const terms = { ...owner, ...(await choosePeriod(parts, findSource(parts, owner), since)) };
    const job = jobFor(parts, terms, AbortSignal.timeout(PREVIEW.hardMs));
    const { missing, listed, isPartial, notes } = await countMissing(job);
    const among = isPartial ? `the first ${counted(listed, "event")}` : counted(listed, "event");
    return {
      request: audited({ ...owner, since: iso(terms.sinceMs) }),
      terms,
      position: { ended: false },
      preview: {
        count: missing.length,
        summary: `Fetch the events of ${describeOwner(owner)} since ${iso(terms.sinceMs)} that never arrived: ${missing.length} of ${among} listed.`,
        counts: { listed, missing: missing.length },
        breakdown: breakDown(
          "type",
          missing.map(({ type }) => type),
        ),
        examples: missing.slice(0, PREVIEW_ROWS).map(({ type, key }) => ({ text: `${type} ${key}` })),
        notes: [...notes, ...terms.notes, ...(missing.length > 0 ? await warnOfEarlierReceiver(job) : [])],
      },
    };
  },

  check: async (parts, _, terms) => findSource(parts, terms),

  async apply(parts, { terms, batch }) {
    // The batches end the work when admin stops, so this signal is never needed.
    const job = jobFor(parts, terms, new AbortController().signal);
    let { position } = await batch(async (tx, position) => {
      await db.keepSpellings(tx, terms.source, [keyTenantOf(job.source, terms.tenant)]);
      return { done: 0, counts: {}, position };
    });
    const settings = cursorSettings(job.source);
    job.accounts = position.accounts;
    for (let giveUpAt = Date.now() + MAX_VENDOR_WAIT_MS; !position.ended; ) {
      try {
        const page = await listPage(job, position.settings === settings ? position.cursor : undefined);
        await storeMissing(job, page, (counts) =>
          batch(async () => ({ done: counts.recovered, counts: { ...counts } })),
        );
        position = { cursor: page.next, settings, accounts: job.accounts, ended: page.next === undefined };
        await batch(async () => ({ done: 0, counts: { listed: page.listed }, position }));
        giveUpAt = Date.now() + MAX_VENDOR_WAIT_MS;
      } catch (error) {
        await waitOutVendor(error, giveUpAt, batch);
      }
    }
    return job.accounts?.hasConnected ? [...terms.notes, CONNECTED_NOTE] : terms.notes;
  },
});
