// Sends the same steady feed to two installations, one with a retention of seconds and one with the defaults. Each event
// is an entity of its own, as in a mail feed, which is the case that leaves the most rows behind.
import { sleep } from "../../tests/harness/rig/index.ts";
import { untilDrained } from "../harness/drain.ts";
import { type Ours, openOurs } from "../harness/ours.ts";
import { atLeast, atMost, type Scenario, whole } from "../harness/scenario.ts";
import { count } from "../harness/site.ts";
import { toFigure } from "../harness/turns.ts";
import { SHORT_RETENTION_SECONDS } from "../settings.ts";

const EVENTS_A_SECOND = 300;
const SECONDS = 140;
/** The size is read this many times. The later half of the readings must be level. */
const READINGS = 10;

let messages = 0;
const nextEntity = () => `msg_${Math.floor(Math.random() * 2 ** 32).toString(16)}_${messages++}`;

const megabytesOf = async ({ sql }: Ours) =>
  (await count(sql`select pg_database_size(current_database()) as count`)) / 1e6;

async function feed(ours: Ours, name: string, seconds: number) {
  const worker = await ours.worker();
  const sizes: number[] = [];
  const startedAt = performance.now();
  const commits = Math.ceil((seconds * 10) / READINGS) * READINGS;
  for (let made = 1; made <= commits; made++) {
    await ours.fill(EVENTS_A_SECOND / 10, { entity: nextEntity });
    await sleep(Math.max(startedAt + made * 100 - performance.now(), 0));
    if (made % (commits / READINGS) === 0) sizes.push(await megabytesOf(ours));
  }
  await untilDrained(ours);
  const rate = (commits * 100 * EVENTS_A_SECOND) / (performance.now() - startedAt);
  return {
    figure: toFigure(`${name}: ${sizes.map(whole).join(", ")} MB`, worker, [{ rate }]),
    lateGrowth: Number(sizes.at(-1)) - Number(sizes[READINGS / 2 - 1]),
  };
}

export const retention: Scenario = async (bench) => {
  // Days of retention are seconds here, so autovacuum has to come round sooner than its usual minute.
  const server = bench.rig.connect(bench.postgres.url);
  await server`alter system set autovacuum_naptime = '2s'`;
  await server`select pg_reload_conf()`;

  const seconds = SECONDS / bench.shrink;
  const pruned = await openOurs(bench, ["latest-batch"], "redis", 0, { hasShortRetention: true });
  const kept = await openOurs(bench, ["latest-batch"]);
  const { bodies, keys } = SHORT_RETENTION_SECONDS;
  const [short, usual] = await Promise.all([
    feed(pruned, `Bodies kept for ${bodies} s, keys and entities for ${keys} s`, seconds),
    feed(kept, "Default retention", seconds),
  ]);
  const measure = "Growth of the database in the second half with short retention, against the default";
  return {
    title: `The database's size every ${whole(seconds / READINGS)} s under steady traffic, with autovacuum every 2 s`,
    figures: [short.figure, usual.figure],
    verdicts: [
      // Unfinished work is never pruned, so a backlog would look like a fault of retention.
      atLeast(
        "Events handled with short retention, against the feed's rate",
        short.figure.rate / EVENTS_A_SECOND,
        0.95,
      ),
      atMost(measure, short.lateGrowth / usual.lateGrowth, 0.05),
    ],
  };
};
