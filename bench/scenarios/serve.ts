import { Agent } from "node:http";
import { fileURLToPath } from "node:url";
import { migrateAll } from "@hookwell/local";
import { type Backend, post, sleep, until } from "../../tests/harness/rig/index.ts";
import { nextEvent, sign } from "../harness/events.ts";
import { type Bench, memoryUnder, type Scenario, type Verdict } from "../harness/scenario.ts";
import { count, openSite } from "../harness/site.ts";
import { type Figure, residentMegabytes, toFigure } from "../harness/turns.ts";

const CLI = fileURLToPath(new URL("../../dist/lib/cli.js", import.meta.url));
const CONFIG = fileURLToPath(new URL("../serve/hookwell.config.ts", import.meta.url));
const SOURCES = ["kyc", "second", "third", "fourth"];
const ADMIN_TOKEN = "the-benchmark's-admin-token";
const MAX_CONNECTIONS = 15;

/** Longer than an unused connection stays open. */
const SETTLE_MS = 12_000;

/** Starts `hookwell serve`, uses every handler and the console once, and then measures it at rest. */
async function measureIdle(bench: Bench, backend: Backend): Promise<{ figure: Figure; verdicts: Verdict[] }> {
  const { sql, databaseUrl, env } = await openSite(bench, backend, []);
  await migrateAll(databaseUrl, backend);
  const settings = { ...env, HOOKWELL_ADMIN_TOKEN: ADMIN_TOKEN };
  const flags = [
    "--config",
    CONFIG,
    "--host",
    "127.0.0.1",
    "--port",
    "0",
    "--ops-port",
    "0",
    "--admin-path",
    "/hookwell",
  ];
  const program = bench.rig.run(process.execPath, [CLI, "serve", ...flags], settings);
  const url = String((await program.logged("hookwell is listening")).url);

  for (const source of SOURCES) await post(new Agent(), url, { ...sign(nextEvent()), path: `/webhooks/${source}` });
  const countEffects = () => count(sql`select count(*) from effects`);
  if (!(await until(async () => (await countEffects()) === 2 * SOURCES.length)))
    throw new Error("A handler never ran.");
  const overview = await fetch(`${url}/hookwell`, { headers: { authorization: `Bearer ${ADMIN_TOKEN}` } });
  if (!overview.ok) throw new Error(`The console answered ${overview.status}.`);

  await sleep(SETTLE_MS);
  let [megabytes, connections] = [0, 0];
  for (let sample = 0; sample < bench.seconds * 4; sample++) {
    const open = sql`
      select count(*) from pg_stat_activity where datname = current_database() and application_name like 'hookwell%'`;
    connections = Math.max(connections, await count(open));
    megabytes = Math.max(megabytes, residentMegabytes(program));
    await sleep(250);
  }
  const name = backend === "redis" ? "With Redis" : "On Postgres alone";
  const measure = (what: string) => `${what} of an idle \`serve\`. ${name}`;
  const [found, target] = [String(connections), `under ${MAX_CONNECTIONS}`];
  return {
    figure: toFigure(name, program, []),
    verdicts: [
      memoryUnder(measure("Memory"), megabytes, 200),
      { measure: measure("Postgres connections"), found, target, met: connections < MAX_CONNECTIONS },
    ],
  };
}

export const serve: Scenario = async (bench) => {
  const both = await Promise.all([measureIdle(bench, "redis"), measureIdle(bench, "postgres")]);
  return {
    title: "`hookwell serve` with 4 sources, 8 handlers and admin",
    figures: both.map(({ figure }) => figure),
    verdicts: both.flatMap(({ verdicts }) => verdicts),
  };
};
