import { drainer } from "../harness/drain.ts";
import { type Ours, openOurs } from "../harness/ours.ts";
import { atLeast, type Bench, noneFailed, type Scenario } from "../harness/scenario.ts";
import { count } from "../harness/site.ts";
import { type Contestant, type Figure, takeTurns } from "../harness/turns.ts";
import type { HandlerName } from "../settings.ts";
import { underLoad } from "./accept.ts";

const LEAST_SHARE = 0.85;

type Enter = (name: string, ours: Ours) => Promise<Contestant>;

/** Returns the figures with and without encryption. */
async function compare(bench: Bench, what: string, handlers: HandlerName[], enter: Enter): Promise<[Figure, Figure]> {
  const encrypted = await openOurs(bench, handlers, "redis", 0, { isEncrypted: true });
  const contestants = [
    await enter(`${what}, encrypted`, encrypted),
    await enter(`${what}, plain`, await openOurs(bench, handlers)),
  ] as const;
  const figures = await takeTurns(bench, contestants);
  await Promise.all(contestants.map(({ program }) => program.stop()));
  const readable = await count(encrypted.sql`select count(*) from hookwell.events where body is not null`);
  if (readable > 0) throw new Error(`${readable} events were stored in plain text.`);
  return figures;
}

export const encryption: Scenario = async (bench) => {
  // Shorter than in other scenarios, because this one has six contestants.
  const brief = { ...bench, seconds: Math.min(bench.seconds, 3), warmUp: Math.min(bench.warmUp, 4) };
  const replies = await compare(brief, "Replies", [], async (name, ours) =>
    underLoad(brief, name, await ours.ingest()),
  );
  const draining = await compare(brief, "Draining with no handler", [], drainer);
  const handling = await compare(brief, "Draining with a handler that writes", ["write"], drainer);
  const cost = (what: string, [encrypted, plain]: [Figure, Figure]) =>
    atLeast(`${what} with encryption, against without`, encrypted.rate / plain.rate, LEAST_SHARE);
  return {
    title: "Encryption at rest",
    figures: [...replies, ...draining, ...handling],
    verdicts: [
      cost("Replies a second", replies),
      noneFailed("Deliveries that got no 200 with encryption", replies[0].failed),
      cost("Draining, no handler,", draining),
      cost("Draining, a handler that writes,", handling),
    ],
  };
};
