import { migrateAll } from "@hookwell/local";
import { nextEvent, sign } from "../harness/events.ts";
import { buildProgram } from "../harness/rivals.ts";
import { atMost, type Bench, noneFailed, type Scenario } from "../harness/scenario.ts";
import { openSite, type Site } from "../harness/site.ts";
import { type Figure, percentile, toFigure } from "../harness/turns.ts";
import { CREATE_TABLES } from "../rivals/plain-schema.ts";

const STARTS_PER_ROUND = 10;

/** The time from before the process exists until its function has returned a reply. */
async function startOnce({ rig }: Bench, name: string, file: string, env: Site["env"]): Promise<Figure> {
  const { body, ...request } = sign(nextEvent());
  const BENCH_REQUEST = JSON.stringify({ ...request, body: body.toString() });
  const startedAtMs = performance.timeOrigin + performance.now();
  const program = rig.run(process.execPath, [file], { ...env, BENCH_REQUEST });
  const { status, atMs } = await program.logged("replied");
  const figure = toFigure(name, program, [{ p50: Number(atMs) - startedAtMs, failed: status === 200 ? 0 : 1 }]);
  await program.stop("SIGKILL");
  return figure;
}

function summarize(starts: Figure[]): Figure {
  const all = (field: "p50" | "megabytes") => starts.map((start) => start[field]);
  return {
    ...(starts[0] as Figure),
    p50: percentile(all("p50"), 0.5),
    p90: percentile(all("p50"), 0.9),
    megabytes: percentile(all("megabytes"), 0.5),
    failed: starts.filter(({ failed }) => failed > 0).length,
  };
}

export const coldStart: Scenario = async (bench) => {
  const [hookwell, hono] = await Promise.all([
    buildProgram("cold/hookwell-function"),
    buildProgram("cold/plain-function"),
  ]);
  const sites = [
    await openSite(bench, "postgres", []),
    await openSite(bench, "redis", []),
    await openSite(bench, "postgres", []),
  ] as const;
  const [noQueue, withRedis, plain] = sites;
  for (const { databaseUrl } of [noQueue, withRedis]) await migrateAll(databaseUrl, undefined);
  await plain.sql.unsafe(CREATE_TABLES);

  const contestants = [
    { name: "Hookwell, with no queue", file: hookwell, env: { ...noQueue.env, HOOKWELL_QUEUE: "none" } },
    { name: "Hookwell, with Redis", file: hookwell, env: withRedis.env },
    { name: "Hono and one insert", file: hono, env: plain.env },
  ].map((contestant) => ({ ...contestant, starts: [] as Figure[] }));
  // Each start is a turn. The first brings the files into the system's cache, and does not count.
  for (let turn = 0; turn <= bench.rounds * STARTS_PER_ROUND; turn++) {
    for (const { name, file, env, starts } of turn % 2 === 0 ? contestants : contestants.toReversed()) {
      starts.push(await startOnce(bench, name, file, env));
    }
  }

  const figures = contestants.map(({ starts }) => summarize(starts.slice(1))) as [Figure, Figure, Figure];
  const [ours, oursWithRedis, rival] = figures;
  return {
    title: "From a cold process to the first 200",
    figures,
    verdicts: [
      atMost("From a cold process to the first 200, beside a plain Hono function", ours.p50 / rival.p50, 2),
      noneFailed("Cold starts that got no 200", ours.failed + oursWithRedis.failed + rival.failed),
    ],
  };
};
