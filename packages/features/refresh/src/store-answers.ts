// Stores the API's answers, and dispatches them in the same transaction. It holds each entity's lock from the comparison
// to the commit, so no event can come in between. An answer never enters the inbox, where a worker would take it for a
// webhook.

import { randomUUID } from "node:crypto";
import {
  ANSWER_HEADERS,
  type Answer,
  type AnswerFacts,
  type AnswerOrigin,
  allSubjects,
  answerUpdate,
  type DispatchRecord,
  type Doubt,
  type EntityName,
  type EventId,
  entityKey,
  type HeldEntity,
  type Judgement,
  judgeAnswer,
  type KeyedSubscription,
  keyTenantOf,
  latestHandlersAmong,
  NO_EVENT,
  parseJson,
  provisionalStatusesOf,
  REFRESHED_TYPE,
  type ReadEvent,
  type Source,
} from "@hookwell/core";
import * as db from "@hookwell/db";

/** An answer, with what the source reads in it. */
export interface FetchedAnswer extends Answer, Omit<AnswerFacts, "name"> {
  name: EntityName;
  body: Buffer;
  /** When the notice arrived for which it was read. */
  noticedAtMs?: number;
}

export interface StoreOptions extends db.DispatchOptions {
  origin: AnswerOrigin;
  /** The handlers that a worker has yet to register. */
  unregistered?: readonly KeyedSubscription[];
}

export interface Stored {
  /** For each answer that is not about an erased person. */
  judged: (Judgement & { entity: HeldEntity })[];
  /** The caller plans these, in the same transaction. */
  doubts: Doubt[];
  records: DispatchRecord[];
  /** The new runs of the handlers that are not paused. */
  runs: db.QueuedRun[];
}

type Tools = { tx: db.Queryable; keyring: db.Keyring; source: Source };

const asEvent = (source: Source, answer: FetchedAnswer, { status, changedAtNs }: Omit<Judgement, "outcome">) => ({
  id: NO_EVENT,
  key: `refresh:${randomUUID()}`,
  type: REFRESHED_TYPE,
  tenant: answer.name.tenant,
  subject: answer.subject,
  listedSubjects: answer.listedSubjects,
  observation: { kind: "update", update: answerUpdate(source, answer.name, { status, changedAtNs }) } as const,
});

/**
 * An answer shows the vendor's present state of something that may be old. It counts as being from the time of its
 * entity's winner, or else from the object's creation, so only what is newer than an erasure gets past it. The answer to a
 * notice has that notice's time, like a webhook that holds the state: a chargeback after an erasure must still be handled.
 */
async function withoutErased({ tx, source }: Tools, answers: readonly FetchedAnswer[]) {
  const names = answers.map(({ name }) => name);
  const winners = new Map((await db.readWinners(tx, source.name, names)).map((row) => [entityKey(row), row]));
  const open = answers.filter(({ name, noticedAtMs }) => noticedAtMs || !winners.get(entityKey(name))?.isErased);
  return db.leaveOutErased(tx, source.name, open, (answer) => {
    const event = asEvent(source, answer, { status: null, changedAtNs: 0n });
    const winner = winners.get(entityKey(answer.name));
    if (winner) return { event, atMs: answer.noticedAtMs ?? winner.receivedAt.getTime() };
    // Without a first subject, the event is also claimed through its entity's name and the person's other subjects.
    const unclaimed = { ...event, subject: null, listedSubjects: allSubjects(event) };
    return { event: unclaimed, atMs: answer.noticedAtMs ?? Number((answer.createdAtNs ?? 0n) / 1_000_000n) };
  });
}

/** A notice may be about a change that leaves the status as it is. If the provider has no `object`, whole answers are compared. */
const asWholeAnswers = (answer: FetchedAnswer, recent: readonly db.StoredRecentEvent[]) => ({
  answer: { ...answer, comparable: parseJson(answer.body) },
  recent: recent.map((event) => (event.isAnswer ? { ...event, comparable: event.shown } : event)),
});

async function insertEvents(
  { tx, keyring, source }: Tools,
  origin: AnswerOrigin,
  fresh: readonly { answer: FetchedAnswer; event: ReadEvent }[],
): Promise<ReadEvent[]> {
  const deliveries = fresh.map(({ answer: { body, askedAtUs }, event: { key, type, tenant } }) => ({
    source: source.name,
    keyTenant: keyTenantOf(source, tenant),
    origin,
    receivedAtMs: askedAtUs / 1000,
    headers: JSON.stringify(ANSWER_HEADERS),
    trace: null,
    events: [{ key, type, tenant, digest: null, body }],
  }));
  await db.keepSpellings(tx, source.name, [...new Set(deliveries.map(({ keyTenant }) => keyTenant))]);
  const ids = (await db.insertDeliveries(tx, keyring, deliveries, { awaitDispatch: false })).flat();
  return fresh.map(({ event }, index) => ({ ...event, id: ids[index] as EventId }));
}

/**
 * Where only some handlers run, they also get the states that were stored already. And any other handler that still
 * waited for a replaced state gets the new one, or its run would be lost.
 */
async function completeRuns(
  tx: db.Queryable,
  judged: Stored["judged"],
  subscriptions: readonly KeyedSubscription[],
  { only = [], background = false }: StoreOptions,
): Promise<db.QueuedRun[]> {
  const known = judged.flatMap(({ outcome, entity: { ref, state } }) => (state ? { outcome, ref, state } : []));
  if (known.length === 0) return [];
  const replaced = known.filter(({ outcome }) => outcome === "refreshed").map(({ state }) => state.eventId);
  const waiting = (await db.findRunsForStates(tx, replaced)).filter(
    ({ state }) => state !== "done" && state !== "cancelled",
  );
  const created: db.QueuedRun[] = [];
  for (const newest of latestHandlersAmong(subscriptions)) {
    const { handler } = newest;
    const isNamed = only.includes(handler);
    const owed = isNamed ? known : waiting.filter((run) => run.handler === handler);
    if (owed.length === 0) continue;
    const refs = owed.map(({ ref }) => ref);
    created.push(...(await db.createMissingRuns(tx, newest, refs, { background: isNamed && background })));
  }
  return created;
}

/** Returns undefined, and stores nothing, while a reindex may be giving the source's entities other names. */
export async function storeAnswers(
  tx: db.Queryable,
  keyring: db.Keyring,
  source: Source,
  given: readonly FetchedAnswer[],
  options: StoreOptions,
): Promise<Stored | undefined> {
  const tools = { tx, keyring, source };
  // Dispatch may be waiting for an entity, so Postgres must free it if this process freezes.
  const [, [waits], registered] = await tx.batch([
    tx`select ${db.PREFER_INDEXES}, ${db.limitIdleTime()}, ${db.lockForDispatch(source.name)}`,
    tx`select where ${db.awaitsReindex(source.name)}`,
    db.readSubscriptions(tx, source.name),
  ]);
  if (waits) return undefined;

  const answers = await withoutErased(tools, [...new Map(given.map((one) => [entityKey(one.name), one])).values()]);
  const held = await db.holdEntities(
    tx,
    source.name,
    answers.map(({ name }) => name),
  );
  const entities = new Map(held.map((entity) => [entityKey(entity), entity]));
  const recents = await db.readRecentEvents(
    tx,
    keyring,
    source,
    held.flatMap(({ ref, state }) => (state ? ref : [])),
  );
  const provisionalStatuses = provisionalStatusesOf(source);
  const judged = answers.map((answer) => {
    const entity = entities.get(entityKey(answer.name)) as HeldEntity;
    const recent = recents.get(entity.ref) ?? [];
    const compared =
      answer.noticedAtMs && !source.provider.object ? asWholeAnswers(answer, recent) : { answer, recent };
    const history = entity.state && { state: entity.state, recent: compared.recent };
    const judgement = judgeAnswer(compared.answer, history, provisionalStatuses);
    // An answer may not name the person, so it takes the subject of its entity.
    const subject = recent.find(({ hasSubject }) => hasSubject)?.subject ?? answer.subject;
    return { ...judgement, entity, answer, event: asEvent(source, { ...answer, subject }, judgement) };
  });

  const fresh = judged.filter(({ outcome }) => outcome === "refreshed");
  const isNew = ({ handler }: KeyedSubscription) => !registered.some((one) => one.handler === handler);
  const subscriptions = [...registered, ...(options.unregistered?.filter(isNew) ?? [])];
  const { records, runs } =
    fresh.length === 0
      ? { records: [], runs: [] }
      : await db.dispatchEvents(
          tx,
          keyring,
          source,
          await insertEvents(tools, options.origin, fresh),
          subscriptions,
          options,
        );
  const further = options.only ? await completeRuns(tx, judged, subscriptions, options) : [];
  // A stored answer's time is its entity's, so only the others need a note.
  const confirmed = judged.filter(({ outcome }) => outcome === "unchanged");
  if (confirmed.length > 0)
    await db.noteAnswers(
      tx,
      confirmed.map(({ entity, changedAtNs }) => ({ ref: entity.ref, atNs: changedAtNs })),
    );

  const paused = registered.filter((one) => one.paused).map((one) => one.handler);
  const doubts = judged.flatMap(({ entity: { ref, tenant }, askAgainInMs: inMs, outcome }) =>
    inMs === undefined ? [] : { ref, tenant, inMs, outcome },
  );
  return { judged, doubts, records, runs: [...runs, ...further].filter((run) => !paused.includes(run.handler)) };
}
