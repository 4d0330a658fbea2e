// Catch-up recovers events whose webhook never arrived. This file lists one page of a vendor's past events, and stores
// the missing ones. The schedule and an operator's request both repeat this step and keep only its cursor, so memory
// use does not depend on the number of events.
//
// The risk is storing an event that has already been handled. So a listed event is identified by the provider's own
// functions, and is left out if its key cannot be known or may have been pruned.

import {
  findKeyModeProblem,
  hasTenantSecrets,
  identifyListed,
  isSkipped,
  keyTenantOf,
  type ListEvents,
  type ListedEvent,
  matchesType,
  parseInstant,
  readContent,
  type Source,
} from "@hookwell/core";
import { findStoredKeys, readSourceMode } from "@hookwell/db";
import { findTakenByOthers, storeTrusted, type TrustedEvent, withoutErased } from "@hookwell/intake";
import { askProvider, askVendorApi, refuseCircle, VendorApiError } from "@hookwell/service";
import { type AccountJob, refuseForeign } from "./accounts.ts";
import { type CatchUpPeriod, earliestSafeMs, readReach } from "./period.ts";

/** A list in the order of its ids is only roughly in the order of time. */
const DISORDER_MS = 60_000;

export interface CatchUpJob extends CatchUpPeriod, AccountJob {
  keyDays: number;
  /** Where relative secret files are. */
  directory: string;
  signal: AbortSignal;
  /** The pages that were read last. It starts empty, and `listPage` keeps it. */
  recentCursors: string[];
  /** The events of earlier pages. Only a preview needs it, because it stores none of them. */
  seen?: Set<string>;
}

interface Candidate {
  listed: ListedEvent;
  atMs: number | undefined;
  /** Undefined where the list does not give its key. */
  event: TrustedEvent | undefined;
}

export interface ListedPage {
  /** How many of its events are in the period and of the wanted types. */
  listed: number;
  missing: readonly Candidate[];
  /** The types in the period that `catchUp.types` left out. */
  otherTypes: string[];
  /** How many of its events the source's `filter` left out. */
  skipped: number;
  /** Undefined after the last page. */
  next: string | undefined;
}

function identify({ source, tenant }: CatchUpJob, listed: ListedEvent): TrustedEvent | undefined {
  const { payload, headers: own } = listed;
  const headers = { ...own, "content-type": "application/json" };
  const event = identifyListed(source, payload, headers);
  return (
    event && {
      ...event,
      headers,
      type: (payload === undefined && listed.type) || event.type,
      happenedAtMs: timeOf(listed),
      tenant: hasTenantSecrets(source) ? tenant : event.tenant,
    }
  );
}

/** A webhook with its own list subscribes to a name such as `workflow_job`, and gets every action of it. */
function isWantedType({ options, provider }: Source, type: string): boolean {
  const { types = ["*"] } = options.catchUp ?? {};
  if (matchesType(types, type)) return true;
  const [name = ""] = type.split(".");
  return provider.listEvents?.hook !== undefined && (types.includes(name) || types.includes(`${name}.*`));
}

const isFilteredOut = ({ source }: CatchUpJob, event: TrustedEvent) =>
  source.options.filter !== undefined &&
  isSkipped(source, { ...event, ...readContent(source, event), receivedAt: new Date() }, "catch_up");

const isOfJob = ({ source, tenant }: CatchUpJob, event: TrustedEvent): boolean =>
  isWantedType(source, event.type) && (tenant === undefined || event.tenant === tenant);

const isWanted = (job: CatchUpJob, event: TrustedEvent): boolean => isOfJob(job, event) && !isFilteredOut(job, event);

/** Without a payload, the tenant is not known yet, and the type is known only if the list shows it. */
function mayBeWanted(job: CatchUpJob, { listed, event }: Candidate): boolean {
  if (!event) return true;
  if (listed.payload !== undefined) return isWanted(job, event);
  return listed.type === undefined || isWantedType(job.source, listed.type);
}

/** A log of deliveries has an entry for each attempt. */
function withoutRepeats(candidates: Candidate[], seen = new Set<string>()): Candidate[] {
  return candidates.filter(({ event }) => {
    if (!event) return true;
    const id = `${event.tenant ?? ""} ${event.key}`;
    return !seen.has(id) && seen.add(id);
  });
}

function timeOf({ at }: ListedEvent): number | undefined {
  const ns = parseInstant(at);
  return ns === undefined ? undefined : Number(ns / 1_000_000n);
}

/** The options that a cursor depends on. A list starts from its first page if they have changed. */
export function cursorSettings({ provider, options }: Source): string {
  const { types, hook } = options.catchUp ?? {};
  return JSON.stringify({ provider: provider.name, types, hook });
}

/** Reads one page and finds which of its events are missing. It stores nothing. */
export async function listPage(job: CatchUpJob, cursor: string | undefined): Promise<ListedPage> {
  const { sql, source, tenant, sinceMs, untilMs, directory, signal } = job;
  const list = source.provider.listEvents as ListEvents;
  const mode = await readSourceMode(sql, source);
  const { events, next } = await askVendorApi({ source, list, tenant, directory, signal }, async (api) => {
    // The other mode's list has none of the missed events, and the pass would look complete.
    const wrongMode = findKeyModeProblem(source, api.key, mode);
    if (wrongMode) throw new VendorApiError(wrongMode);
    const page = await list.page({
      since: new Date(sinceMs),
      until: new Date(untilMs),
      cursor,
      types: source.options.catchUp?.types,
      tenant: hasTenantSecrets(source) ? undefined : tenant,
      ...api,
    });
    return { events: page.events.map((listed) => ({ listed, atMs: timeOf(listed) })), next: page.next || undefined };
  });
  refuseCircle(source, job.recentCursors, cursor, next);

  const isPastStart = list.newestFirst && (events.at(-1)?.atMs ?? sinceMs) < sinceMs - DISORDER_MS;
  // Oldest first, because arrival settles a tie that nothing else does.
  const inPeriod = (list.newestFirst ? events.reverse() : events)
    .filter(({ atMs = sinceMs }) => atMs >= sinceMs && atMs <= untilMs)
    .map((found) => ({ ...found, event: identify(job, found.listed) }));
  const candidates = withoutRepeats(
    inPeriod.filter((candidate) => mayBeWanted(job, candidate)),
    job.seen,
  );
  const otherTypes = inPeriod.flatMap(({ event }) => (event && !isWantedType(source, event.type) ? event.type : []));
  const skipped = inPeriod.filter(
    ({ listed, event }) => event && listed.payload !== undefined && isOfJob(job, event) && isFilteredOut(job, event),
  ).length;
  const keys = candidates.flatMap(({ event }) => event?.key ?? []);
  const stored = await findStoredKeys(sql, { source: source.name, keyTenant: keyTenantOf(source, tenant) }, keys);
  const taken = candidates.flatMap(({ event }) => (event && stored.has(event.key) ? event : []));
  const ofOthers = new Set(await findTakenByOthers(sql, job.keyring, source, taken));
  const isStored = (event: TrustedEvent) => stored.has(event.key) && !ofOthers.has(event);
  // Checked after the lookup and for each page, because pruning goes on during a long pass.
  const safeMs = earliestSafeMs(await readReach(sql, source, job.keyDays), Date.now());
  const isMissing = ({ event, atMs = safeMs }: Candidate) => atMs >= safeMs && !(event && isStored(event));
  const missing = await withoutErased(sql, source, candidates.filter(isMissing), ({ event }) => event);
  await refuseForeign(job, candidates);
  return { listed: candidates.length, missing, otherTypes, skipped, next: isPastStart ? undefined : next };
}

/** One payload that can never be read must not hold up the events after it. */
async function fetchPayload(job: CatchUpJob, listed: ListedEvent): Promise<unknown> {
  try {
    return await askProvider(job, async () => listed.fetchPayload?.());
  } catch (error) {
    if (error instanceof VendorApiError && error.unreadable) return undefined;
    throw error;
  }
}

/** A missing event is unrecoverable if the list lacks its key, time or payload, or if it is over `maxBodyBytes`. */
export interface Recovery {
  recovered: number;
  unrecoverable: number;
}

/**
 * Stores a page's missing events. `onStored` hears of each commit, so that the counts survive a failure mid-page.
 *
 * @example
 * const page = await listPage(job, cursor);
 * await storeMissing(job, page, async ({ recovered }) => { total += recovered; });
 */
export async function storeMissing(
  job: CatchUpJob,
  { missing }: ListedPage,
  onStored: (counts: Recovery) => Promise<unknown>,
): Promise<void> {
  const { sql, keyring, source } = job;
  const isUsable = ({ listed, atMs, event }: Candidate) =>
    atMs !== undefined && listed.payload != null && event && event.body.length <= source.options.maxBodyBytes;

  async function store(candidates: Candidate[]): Promise<void> {
    if (candidates.length === 0) return;
    const usable = candidates.filter(isUsable).flatMap(({ event }) => event ?? []);
    const wanted = usable.filter((event) => isWanted(job, event));
    const ids = await storeTrusted(sql, keyring, source, "catch_up", wanted);
    await onStored({ recovered: ids.filter(Boolean).length, unrecoverable: candidates.length - usable.length });
  }

  const needsFetch = ({ listed, event }: Candidate) => event !== undefined && listed.fetchPayload !== undefined;
  await store(missing.filter((candidate) => !needsFetch(candidate)));
  // One at a time, because each may be large.
  for (const { listed: summary, atMs } of missing.filter(needsFetch)) {
    const listed = { ...summary, payload: await fetchPayload(job, summary) };
    await store([{ listed, atMs, event: identify(job, listed) }]);
  }
}
