import { setTimeout as sleep } from "node:timers/promises";
import { readServerFacts } from "@hookwell/checks";
import { counted } from "@hookwell/core";
import * as db from "@hookwell/db";
import {
  type Counted,
  defineChange,
  describeUndispatched,
  name,
  OperationError,
  type Parts,
} from "@hookwell/operations";
import { settlesWithin } from "@hookwell/service";
import { z } from "zod";

const handlerRequest = z.strictObject({ handler: name });

const findHandler = async (sql: db.Database, name: string) =>
  (await db.listRegisteredHandlers(sql)).find((one) => one.handler === name);

export async function requireHandler(sql: db.Queryable, name: string): Promise<db.RegisteredHandler> {
  const registered = await db.listRegisteredHandlers(sql);
  const found = registered.find((one) => one.handler === name);
  if (found) return found;
  const others = registered.length > 0 ? ` These are: ${registered.map((one) => one.handler).join(", ")}.` : "";
  throw new OperationError(
    "not_found",
    `No handler "${name}" is registered.${others} A worker registers its handlers when it starts.`,
  );
}

/** What keeps the handler's due runs from starting. */
export async function describeHoldUps(sql: db.Database, handler: string): Promise<string[]> {
  const standing = (await db.readHandlerBacklogs(sql)).find((one) => one.handler === handler);
  return [
    ...(standing?.paused ? [`${handler} is paused, so the runs wait until it is resumed.`] : []),
    ...(standing?.workers === 0 ? [`No live worker serves ${handler}, so the runs wait for one.`] : []),
  ];
}

function definePausing(action: "pause" | "resume", verb: string, description: string, notes: string[] = []) {
  return defineChange({
    action,
    path: `/handlers/${action}`,
    summary: `${verb} a handler`,
    input: handlerRequest,
    isImmediate: true,
    command: { usage: `handlers ${action} <handler>`, description },
    summarize: ({ handler }) => `${verb}d ${handler}.`,

    async count({ sql }, request) {
      const { handler } = await requireHandler(sql, request.handler);
      return { request, terms: request, preview: { count: 1, summary: `${verb} ${handler}.`, counts: {}, notes: [] } };
    },

    async apply(_, { terms, batch }) {
      await batch(async (tx) => {
        await db.setPaused(tx, terms.handler, action === "pause");
        return { done: 1, counts: {} };
      });
      // Workers may have claimed runs that they are about to start.
      if (action === "pause") await sleep(db.MAX_AHEAD_MS);
      return notes;
    },
  });
}

export const pauseChange = definePausing("pause", "Pause", "start no more of a handler's runs; they wait", [
  "Attempts in progress will finish. New runs wait until it is resumed.",
]);

export const resumeChange = definePausing("resume", "Resume", "let a paused handler run again");

interface Retirement {
  handler: string;
  /** By Postgres's clock. */
  countedAt: string;
}

async function refuseLiveHandler(sql: db.Queryable, handler: string): Promise<void> {
  const hosts = await db.findWorkersNaming(sql, handler);
  if (hosts.length === 0) return;
  throw new OperationError(
    "conflict",
    `A live worker on ${hosts.join(", ")} still has "${handler}" in its config, and would register it again. ` +
      "Remove it from the config and restart the workers first, or pause it instead.",
  );
}

/** A handler that came back after its retirement had begun has runs that no preview has shown. */
async function refuseReturnedHandler(tx: db.Queryable, { handler, countedAt }: Retirement): Promise<void> {
  const { h } = db;
  const [found] = await tx`select ${db.fields({ since: h.registeredAt })} from ${h} where ${h.name} = ${handler}`;
  if (found && found.since > new Date(countedAt)) {
    throw new OperationError("conflict", `A worker has registered "${handler}" again since the preview. Count again.`);
  }
}

/** Warns if the handler may be registered again. Stopped workers cannot be asked, so this uses admin's own config. */
async function warnOfReturn({ sql, config }: Parts, handler: string): Promise<string[]> {
  const consequence =
    "the next worker to start registers it again, unpaused, and its cancelled runs stay cancelled until a replay. " +
    "To stop it for a while, pause it instead.";
  // Admin never loads lazy handlers, because their code may need what only a worker has.
  if (typeof config.handlers === "function") {
    if ((await db.readWorkerStatus(sql)).working > 0) return [];
    return [`No worker is live, so admin cannot tell whether ${handler} has left the config. If not, ${consequence}`];
  }
  if (!config.handlers?.some(({ name }) => name === handler)) return [];
  return [`${handler} is still in the config. Unless you remove it, ${consequence}`];
}

/** Unlike other changes, this one also takes the runs that were made after its preview. No worker would ever run them. */
export const retireChange = defineChange({
  action: "retire",
  path: "/handlers/retire",
  summary: "Retire a handler",
  input: handlerRequest,
  command: {
    usage: "handlers retire <handler>",
    description: "forget a handler that has left the config, and cancel its runs",
  },
  summarize: ({ handler }, { cancelled = 0 }, state) =>
    `${state === "done" ? "Retired" : "Began to retire"} ${handler}, cancelling ${counted(cancelled, "run")}.`,

  async count(parts, { handler }): Promise<Counted<Retirement>> {
    const { sql } = parts;
    const { now } = await readServerFacts(sql);
    const states = await db.countUnfinishedRuns(sql, handler);
    const count = states.reduce((sum, state) => sum + state.count, 0);
    // One whose retirement was interrupted has runs and no registration.
    const registered = await (count === 0 ? requireHandler : findHandler)(sql, handler);
    await refuseLiveHandler(sql, handler);
    const warnings = await warnOfReturn(parts, handler);
    return {
      request: { handler },
      terms: { handler, countedAt: now.toISOString() },
      preview: {
        count,
        summary: `Retire ${handler}, cancelling ${counted(count, "open or dead run")}.`,
        counts: { cancelled: count },
        breakdown: states.map(({ state, count }) => ({ by: "state", name: state, count })),
        notes: [
          ...warnings,
          ...(registered ? await describeUndispatched(sql, registered.source, "They will get no run of it.") : []),
          "It gets no more events, and any run that it gets before you confirm is cancelled too. " +
            "If it comes back, a replay gives it the events that it missed.",
        ],
      },
    };
  },

  async check(_, tx, terms) {
    await refuseLiveHandler(tx, terms.handler);
    await refuseReturnedHandler(tx, terms);
  },

  async apply(parts, { terms: { handler }, batch }) {
    const { sql, queues } = parts;
    await db.unregisterHandler(sql, handler);
    for (let more = true; more; ) {
      ({ more } = await batch(async (tx) => {
        const { cancelled, more } = await db.retireBatch(tx, handler);
        return { done: cancelled, counts: { cancelled }, more };
      }));
    }
    await db.waitForCancelledAttempts(sql, { handler });
    await settlesWithin(500, queues.dropHandler(handler));
    return warnOfReturn(parts, handler);
  },
});
