// "Refresh now". Admin only puts the entity at the front of the line. A worker makes the call, so admin needs no API key
// and the source's rate limit holds. The audit record gets the result even if admin has stopped waiting.

import { setTimeout as sleep } from "node:timers/promises";
import { canAsk, type EntityRef, NO_ENTITY, REFRESH_OUTCOMES, whyCannotAsk } from "@hookwell/core";
import { keyOwnerOf } from "@hookwell/db";
import {
  audited,
  type Batch,
  type Counted,
  defineChange,
  ENTITY_FLAGS,
  entityName,
  findEntity,
  OperationError,
  type Parts,
  requireSource,
} from "@hookwell/operations";
import { readRefreshStanding, requestRefresh } from "./planned-checks.ts";
import { findLatestNotice, type RequestedNotice, readNoticeAgain, readNoticeStanding } from "./planned-notices.ts";
import { REFRESH_RESULTS } from "./standing.ts";

/** A worker may first have to finish another call, and each can take ten seconds. */
const PATIENCE_MS = 25_000;

const STAYS_IN_LINE = "The request stays in line, and this record will show its result.";

interface Position {
  ref: EntityRef;
  keyOwner: string;
  step: "new" | "requested" | "answered";
  /** For an entity that has no state yet: the notice that is read again. */
  notice?: RequestedNotice;
}

/** Returns the notes once a worker has answered, or else where the request stands. */
async function recordResult({ sql }: Parts, position: Position, batch: Batch<Position>) {
  const standing = position.notice
    ? await readNoticeStanding(sql, position.notice)
    : await readRefreshStanding(sql, position, position.keyOwner);
  if (standing?.isRequested) return standing;
  // With no outcome, the entity was erased or removed while it waited.
  const counts = { [standing?.outcome ?? "overtaken"]: 1 };
  await batch(async (_, { step }) =>
    step === "answered" ? { done: 0, counts: {} } : { done: 1, counts, position: { ...position, step: "answered" } },
  );
  return standing?.problem ? [standing.problem] : [];
}

type Notice = Parameters<typeof readNoticeAgain>[1];

export const refreshChange = defineChange({
  action: "refresh",
  path: "/entity/refresh",
  summary: "Ask the vendor about an entity now",
  input: entityName,
  isImmediate: true,
  command: {
    usage: "entities refresh <source> <kind> <id>",
    description: "ask the vendor's API about an entity now",
    flags: ENTITY_FLAGS,
  },
  summarize(_, counts) {
    const outcome = REFRESH_OUTCOMES.find((name) => counts[name]);
    return outcome ? REFRESH_RESULTS[outcome] : "Waiting for a worker to ask the vendor.";
  },

  async count({ sql, config }, input): Promise<Counted<Notice | null, Position>> {
    const name = await findEntity(sql, input);
    const source = requireSource(config, name.source);
    if (!canAsk(source)) throw new OperationError("invalid_request", whyCannotAsk(source));
    const keyOwner = keyOwnerOf(source, name);
    const standing = await readRefreshStanding(sql, name, keyOwner);
    const eventId = standing?.eventId ?? (await findLatestNotice(sql, source.name, name));
    if (!eventId)
      throw new OperationError("conflict", "The entity has no state to refresh, because all its events are unordered.");
    if (standing?.isErased)
      throw new OperationError("conflict", "The entity was erased, and a refresh would bring its data back.");
    return {
      // An entity's id may be personal, such as an email address, and the audit is never erased.
      request: audited({ source: name.source, tenant: name.tenant, kind: name.kind, winner: eventId }),
      terms: standing ? null : { eventId, source: source.name, keyOwner },
      position: { ref: standing?.ref ?? NO_ENTITY, keyOwner, step: "new" },
      preview: { count: 1, summary: "Ask the vendor about one entity.", counts: {}, notes: [] },
    };
  },

  async apply(parts, { terms: notice, batch }) {
    const { position } = await batch(async (tx, position) => {
      if (position.step !== "new") return { done: 0, counts: {}, position };
      const requested: Position = { ...position, step: "requested" };
      if (notice) requested.notice = await readNoticeAgain(tx, notice);
      else await requestRefresh(tx, position.ref, position.keyOwner);
      return { done: 0, counts: {}, position: requested };
    });
    for (const giveUpAt = Date.now() + PATIENCE_MS; Date.now() < giveUpAt; await sleep(100)) {
      const result = await recordResult(parts, position, batch);
      if (Array.isArray(result)) return result;
      if (result.retryAfter && result.retryAfter.getTime() > giveUpAt) {
        const until = result.retryAfter.toISOString();
        throw new OperationError("unavailable", `The vendor has asked for no calls until ${until}. ${STAYS_IN_LINE}`);
      }
    }
    throw new OperationError("unavailable", `No worker has asked the vendor yet. ${STAYS_IN_LINE}`);
  },

  async follow(parts, position, batch) {
    const result = position.step !== "new" && (await recordResult(parts, position, batch));
    return Array.isArray(result) ? result : undefined;
  },
});
