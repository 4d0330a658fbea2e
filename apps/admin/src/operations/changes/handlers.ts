import { counted } from "@hookwell/core";
import * as db from "@hookwell/db";
import type { ChangeKind, Parts } from "@hookwell/operations";
import {
  describeUndispatched,
  type HandlerRequest,
  handlerRequest,
  OperationError,
  parseInput,
} from "@hookwell/operations";
import { settlesWithin } from "@hookwell/service";

const findHandler = async (sql: db.Database, name: string) =>
  (await db.listRegisteredHandlers(sql)).find((one) => one.handler === name);

export async function requireHandler(sql: db.Database, name: string): Promise<db.RegisteredHandler> {
  const registered = await db.listRegisteredHandlers(sql);
  const found = registered.find((one) => one.handler === name);
  if (found) return found;
  const others = registered.length > 0 ? ` These are: ${registered.map((one) => one.handler).join(", ")}.` : "";
  throw new OperationError(
    "not_found",
    `No handler "${name}" is registered.${others} A worker registers its handlers when it starts.`,
  );
}

export const pauseChange = (paused: boolean): ChangeKind<HandlerRequest, HandlerRequest> => ({
  action: paused ? "pause" : "resume",

  async count({ sql }, input) {
    const { handler } = await requireHandler(sql, parseInput(handlerRequest, input).handler);
    return {
      request: { handler },
      terms: { handler },
      preview: { count: 1, summary: `${paused ? "Pause" : "Resume"} ${handler}.`, counts: {}, notes: [] },
    };
  },

  async apply(_, { terms, batch }) {
    await batch(async (tx) => {
      await db.setPaused(tx, terms.handler, paused);
      return { done: 1, counts: {} };
    });
    return paused ? ["Attempts in progress will finish. New runs wait until it is resumed."] : [];
  },
});

async function refuseLiveHandler(sql: db.Database, handler: string): Promise<void> {
  const hosts = await db.findWorkersNaming(sql, handler);
  if (hosts.length === 0) return;
  throw new OperationError(
    "conflict",
    `A live worker on ${hosts.join(", ")} still has "${handler}" in its config, and would register it again. ` +
      "Remove it from the config and restart the workers first, or pause it instead.",
  );
}

/** Warns if the handler may be registered again. Stopped workers cannot be asked, so this uses admin's own config. */
async function warnOfReturn({ sql, config }: Parts, handler: string): Promise<string[]> {
  const consequence =
    "the next worker to start registers it again, unpaused, and its cancelled runs stay cancelled until a replay. " +
    "To stop it for a while, pause it instead.";
  // Admin never loads lazy handlers, because their code may need what only a worker has.
  if (typeof config.handlers === "function") {
    if ((await db.countLiveWorkers(sql)) > 0) return [];
    return [`No worker is live, so admin cannot tell whether ${handler} has left the config. If not, ${consequence}`];
  }
  if (!config.handlers?.some(({ name }) => name === handler)) return [];
  return [`${handler} is still in the config. Unless you remove it, ${consequence}`];
}

/** Unlike other changes, this one also takes the runs that were made after its preview. No worker would ever run them. */
export const retireChange: ChangeKind<HandlerRequest, HandlerRequest> = {
  action: "retire",

  async count(parts, input) {
    const { sql } = parts;
    const { handler } = parseInput(handlerRequest, input);
    const states = await db.countUnfinishedRuns(sql, handler);
    const count = states.reduce((sum, state) => sum + state.count, 0);
    // One whose retirement was interrupted has runs and no registration.
    const registered = await (count === 0 ? requireHandler : findHandler)(sql, handler);
    await refuseLiveHandler(sql, handler);
    const warnings = await warnOfReturn(parts, handler);
    return {
      request: { handler },
      terms: { handler },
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

  async apply(parts, { terms: { handler }, batch }) {
    const { sql, queues } = parts;
    await refuseLiveHandler(sql, handler);
    await db.unregisterHandler(sql, handler);
    for (let more = true; more; ) {
      ({ more } = await batch(async (tx) => {
        const { cancelled, more } = await db.retireBatch(tx, handler);
        return { done: cancelled, counts: { cancelled }, more };
      }));
    }
    await settlesWithin(500, queues.dropHandler(handler));
    return warnOfReturn(parts, handler);
  },
};
