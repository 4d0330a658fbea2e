import { counted, type EntityRef, type EventId, NO_ENTITY, NO_EVENT } from "@hookwell/core";
import * as db from "@hookwell/db";
import { type Counted, defineChange, name, OperationError, type Parts } from "@hookwell/operations";
import { settlesWithin } from "@hookwell/service";
import { z } from "zod";
import {
  countSourceData,
  deleteSourceEntities,
  deleteSourceEvents,
  findLastEvent,
  forgetSource,
} from "../../queries/retire-source.ts";

interface Terms {
  source: string;
  /** The newest event that was counted. */
  lastEventId: EventId;
}

/** The last event and the last entity that were deleted. */
interface Position {
  eventId: EventId;
  entityRef: EntityRef;
}

async function refuseLiveSource(sql: db.Queryable, { config }: Parts, source: string): Promise<void> {
  const hosts = (await db.listRecordedSources(sql)).find(({ name }) => name === source)?.hosts ?? [];
  const isConfigured = config.sources.some(({ name }) => name === source);
  if (hosts.length === 0 && !isConfigured) return;
  const owner = isConfigured ? "Admin" : `A live process on ${hosts.join(", ")}`;
  throw new OperationError(
    "conflict",
    `${owner} still has "${source}" in its config. Remove it, and deploy that first.`,
  );
}

const findHandlers = async (sql: db.Database, source: string) =>
  (await db.listRegisteredHandlers(sql)).filter((one) => one.source === source).map(({ handler }) => handler);

export const retireSourceChange = defineChange({
  action: "retire-source",
  path: "/sources/retire",
  summary: "Retire a source, and delete its data",
  input: z.strictObject({ source: name }),
  command: {
    usage: "sources retire <source>",
    description: "forget a source that has left the config, and delete its data",
  },
  summarize: ({ source }, { events = 0, entities = 0 }, state) =>
    `${state === "done" ? "Retired" : "Began to retire"} the source ${source}, deleting ${counted(events, "event")} and ${counted(entities, "entity", "entities")}.`,

  async count(parts, request): Promise<Counted<Terms, Position>> {
    const { sql } = parts;
    const { source } = request;
    await refuseLiveSource(sql, parts, source);
    const lastEventId = await findLastEvent(sql, source);
    const { undispatched, ...counts } = await countSourceData(sql, source);
    const names = (await db.listRecordedSources(sql)).map(({ name }) => name);
    if (counts.events === 0 && !names.includes(source)) {
      throw new OperationError("not_found", `No source "${source}" is recorded. These are: ${names.join(", ")}.`);
    }
    const handlers = await findHandlers(sql, source);
    const notes = [
      undispatched > 0 && `No handler has seen ${counted(undispatched, "event")} among them.`,
      handlers.length > 0 && `Its handlers are retired too: ${handlers.join(", ")}.`,
      "Its keys go too, so a source that takes its place handles a retry again. To keep a copy, export its events first.",
    ];
    return {
      request,
      terms: { source, lastEventId },
      position: { eventId: NO_EVENT, entityRef: NO_ENTITY },
      preview: {
        count: counts.events + counts.entities,
        summary: `Retire the source ${source}, deleting ${counted(counts.events, "event")} with their runs, tasks and timers, and ${counted(counts.entities, "entity", "entities")}. This cannot be undone.`,
        counts,
        notes: notes.filter((note) => note !== false),
      },
    };
  },

  // A rollback may bring the source back, if only for a while.
  async check(parts, tx, { source, lastEventId }) {
    await refuseLiveSource(tx, parts, source);
    if (Number(await findLastEvent(tx, source)) > Number(lastEventId)) {
      throw new OperationError("conflict", `"${source}" has received events since the preview. Count again.`);
    }
  },

  async apply({ sql, queues }, { terms: { source }, batch }) {
    for (const handler of await findHandlers(sql, source)) {
      await db.retireHandler(sql, handler);
      await settlesWithin(500, queues.dropHandler(handler));
    }
    for (let more = true; more; ) {
      const { done } = await batch(async (tx, { eventId, entityRef }) => {
        const ids = await deleteSourceEvents(tx, source, eventId);
        const refs = ids.length > 0 ? [] : await deleteSourceEntities(tx, source, entityRef);
        if (ids.length + refs.length === 0) await forgetSource(tx, source);
        return {
          done: ids.length + refs.length,
          counts: { events: ids.length, entities: refs.length },
          position: { eventId: ids.at(-1) ?? eventId, entityRef: refs.at(-1) ?? entityRef },
        };
      });
      more = done > 0;
    }
    await settlesWithin(500, queues.dropSource(source));
    return [];
  },
});
