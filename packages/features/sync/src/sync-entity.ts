// Asks the vendor about one entity on behalf of the app, and stores the answer.
import {
  type Config,
  type EntityName,
  loadHandlers,
  type Source,
  type SourcedEntityName,
  withKey,
} from "@hookwell/core";
import * as db from "@hookwell/db";
import { OperationError } from "@hookwell/operations";
import type { Queues } from "@hookwell/queue";
import {
  type AskParts,
  askVendor,
  type CallFailure,
  type FetchedAnswer,
  isFailure,
  prepareQuestion,
  readAskedWait,
  settlePause,
  storeAnswers,
} from "@hookwell/refresh";
import { pause } from "@hookwell/service";
import type { LimitFunction } from "p-limit";
import { isAnotherTenants, readStandings, type Wanted } from "./read-standings.ts";
import { chooseAmongScopes } from "./watcher.ts";

/** For each source, across all processes. With the five of refresh, that is Stripe's limit for one endpoint. */
const RATE_LIMIT = { max: 20, perMs: 1000 };

/** An event that arrives during the request makes the answer doubtful. After this many, a worker takes over. */
const MAX_REQUESTS = 3;

const REINDEX_POLL_MS = 250;

export interface SyncParts extends AskParts {
  config: Config;
  queues: Queues | undefined;
  /** Runs the entity's handlers where no worker would. It must end soon after `over` is aborted, and never reject. */
  runHandlers?(entity: SourcedEntityName, forMs: number, over: AbortSignal): Promise<unknown>;
  stopping: AbortSignal;
}

/** The calls that share one request. */
export interface Flight {
  /** Lets one flight at a time wait for the source's rate limit, so that a burst does not poll Postgres together. */
  line: LimitFunction;
  /** Whether the answer is still worth getting. */
  isWanted(): boolean;
  /** Until when the most patient call waits, as `performance.now()`. */
  deadline(): number;
  /** Called just before the first request. A later call may know of a change that this request will miss. */
  close(): void;
}

/** The vendor's status is in `vendorStatus`, where it answered with one. */
function refusal({ problem, affects, status, isGone, cause }: CallFailure): OperationError {
  const code = isGone ? "not_found" : affects === "key" ? "unavailable" : "conflict";
  return Object.assign(new OperationError(code, problem), { vendorStatus: status, cause });
}

const erased = () => new OperationError("conflict", "The entity was erased, and a sync would bring its data back.");

/** Returns false if nobody wants the answer any more. */
function takeSlot({ sql, stopping }: SyncParts, source: Source, { line, isWanted }: Flight): Promise<boolean> {
  return line(async () => {
    while (isWanted()) {
      const waitMs = await db.takeRateSlot(sql, `sync:${source.name}`, RATE_LIMIT);
      if (waitMs === 0) return true;
      await pause(waitMs, stopping);
    }
    return false;
  });
}

/** Where one key serves all tenants and the answer names none, a wrong tenant would get a copy of another's entity. */
async function checkNewEntitysTenant({ sql }: SyncParts, { name, provider, options }: Source, wanted: Wanted) {
  if (!options.tenants?.from || options.tenants.api || provider.object) return;
  const refuse = (detail: string) => new OperationError("invalid_request", detail);
  if (!wanted.tenant) throw refuse(`An answer does not show whose entity it is. Name its tenant in ${name}.`);
  if (await isAnotherTenants(sql, wanted)) throw refuse("That id belongs to another tenant.");
}

async function fetchAnswer(
  parts: SyncParts,
  source: Source,
  wanted: Wanted,
  flight: Flight,
): Promise<FetchedAnswer | undefined> {
  const { sql, stopping } = parts;
  if (!(await takeSlot(parts, source, flight))) return undefined;
  const known = chooseAmongScopes(await readStandings(sql, [wanted]));
  if (known?.isErased) throw erased();
  const entity = { ...wanted, scope: known?.scope ?? wanted.scope ?? "", state: known && db.stateOf(known) };
  const question = await prepareQuestion(parts, source, entity, stopping);
  if (isFailure(question)) throw refusal(question);
  const { account } = question.request;
  if (!known && !account) await checkNewEntitysTenant(parts, source, wanted);

  const caller = { source: source.name, keyOwner: db.keyOwnerOf(source, wanted), account };
  const asked = await readAskedWait(sql, caller);
  if (asked) {
    if (performance.now() + asked.leftMs > flight.deadline()) {
      throw new OperationError("unavailable", `The vendor has asked for no calls until ${asked.until.toISOString()}.`);
    }
    await pause(asked.leftMs, stopping);
    // The calls that waited together need new slots.
    return fetchAnswer(parts, source, wanted, flight);
  }
  flight.close();
  const answer = await askVendor(parts, source, question, stopping);
  if (!isFailure(answer)) return answer;
  if (stopping.aborted) return undefined;
  if (answer.retryAfterMs !== undefined) await settlePause(sql, caller, answer);
  throw refusal(answer);
}

/** A worker registers its handlers before it dispatches. While none is at work, the config's handlers stand in. */
async function findUnregistered({ sql, config }: SyncParts, source: Source) {
  const [reading] = await db.readReadings(sql, [source.name]);
  if (reading?.isHeld) return [];
  const handlers = (await loadHandlers(config)).filter((handler) => handler.source?.name === source.name);
  return handlers.map(({ subscription }) => withKey(subscription));
}

async function store(parts: SyncParts, source: Source, answer: FetchedAnswer) {
  const { sql, keyring, queues } = parts;
  const unregistered = await findUnregistered(parts, source);
  async function write(tx: db.Queryable) {
    const stored = await storeAnswers(tx, keyring, source, [answer], { origin: "refresh", unregistered });
    if (!stored) return undefined;
    const [judged] = stored.judged;
    for (const planning of db.planDoubts(tx, source, stored.doubts)) await planning;
    const kept = judged?.outcome !== "refreshed" && judged?.entity.state;
    if (!kept) return { judged, runs: stored.runs };
    const hurried = await tx.batch([db.bringRunsForward(tx, [kept.eventId]), db.retryRunsEarly(tx, kept.eventId)]);
    return { judged, runs: hurried.flat() };
  }
  const written = await db.retryingConflicts(() => sql.transaction(write));
  if (written && !written.judged) throw erased();
  queues?.wakeHandlers(written?.runs ?? []);
  return written?.judged?.outcome;
}

/** Returns the name under which the entity is stored, or undefined if every caller left before that. */
export async function syncEntity(
  parts: SyncParts,
  source: Source,
  wanted: Wanted,
  flight: Flight,
): Promise<EntityName | undefined> {
  for (let requests = 1; ; requests++) {
    const answer = await fetchAnswer(parts, source, wanted, flight);
    if (!answer) return undefined;
    let outcome = await store(parts, source, answer);
    while (!outcome && flight.isWanted()) {
      await pause(REINDEX_POLL_MS, parts.stopping);
      outcome = await store(parts, source, answer);
    }
    if (outcome !== "overtaken" || requests === MAX_REQUESTS) return outcome && answer.name;
  }
}
