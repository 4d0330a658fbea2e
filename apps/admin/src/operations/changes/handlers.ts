import * as db from "@hookwell/db";
import { settlesWithin } from "@hookwell/service";
import { OperationError, parseInput } from "../operation-error.ts";
import type { Parts } from "../parts.ts";
import { type HandlerRequest, handlerRequest } from "../schemas/changes.ts";
import { counted } from "../words.ts";
import type { Plan } from "./changes.ts";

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

export const planPause = (paused: boolean) =>
  async function plan({ sql }: Parts, input: HandlerRequest): Promise<Plan> {
    const { handler } = await requireHandler(sql, parseInput(handlerRequest, input).handler);
    return {
      action: paused ? "pause" : "resume",
      request: { handler },
      preview: { count: 1, summary: `${paused ? "Pause" : "Resume"} ${handler}.`, counts: {}, notes: [] },
      async run(batch) {
        await batch(async (tx) => {
          await db.setPaused(tx, handler, paused);
          return { done: 1, counts: {} };
        });
        return paused ? ["Attempts under way will finish. New runs wait until it is resumed."] : [];
      },
    };
  };

export async function planRetire({ sql, queues }: Parts, input: HandlerRequest): Promise<Plan> {
  const { handler } = parseInput(handlerRequest, input);
  const [count, hosts] = await Promise.all([db.countUnfinishedRuns(sql, handler), db.findWorkersNaming(sql, handler)]);
  // One whose retirement was interrupted has runs and no registration.
  if (count === 0) await requireHandler(sql, handler);
  if (hosts.length > 0) {
    throw new OperationError(
      "conflict",
      `A live worker on ${hosts.join(", ")} still has "${handler}" in its config, and would register it again. ` +
        "Remove it from the config and restart the workers first, or pause it instead.",
    );
  }
  return {
    action: "retire",
    request: { handler },
    preview: {
      count,
      summary: `Retire ${handler}, cancelling ${counted(count, "open or dead run")}.`,
      counts: { cancelled: count },
      notes: ["It gets no more events. If it comes back, a replay gives it those that it missed."],
    },
    async run(batch) {
      await db.unregisterHandler(sql, handler);
      for (let more = true; more; ) {
        ({ more } = await batch(async (tx) => {
          const { cancelled, more } = await db.retireBatch(tx, handler);
          return { done: cancelled, counts: { cancelled }, more };
        }));
      }
      await settlesWithin(500, queues.dropHandler(handler));
      return [];
    },
  };
}
