import { randomUUID } from "node:crypto";
import { fileURLToPath } from "node:url";
import { migrateAll } from "@hookwell/local";
import { type Program, sleep } from "../../tests/harness/rig/index.ts";
import { fillDatabase } from "../admin/fill.ts";
import { PREVIEWS, pagesAndLists } from "../admin/requests.ts";
import { type Bench, type Scenario, type Verdict, whole } from "../harness/scenario.ts";
import { openSite } from "../harness/site.ts";
import { type Figure, percentile, residentMegabytes, toFigure } from "../harness/turns.ts";

const CONFIG = fileURLToPath(new URL("../admin/hookwell.config.ts", import.meta.url));
const LIMIT_MS = 300;
const TRIES = 5;
const SHOWN = 5;

interface Admin {
  program: Program;
  ask(path: string, body?: object): Promise<string>;
}

async function startFilled(bench: Bench, events: number): Promise<Admin> {
  const { sql, databaseUrl, env } = await openSite(bench, "redis", []);
  await migrateAll(databaseUrl, "redis");
  await fillDatabase(sql, events);
  await sql`checkpoint`;
  const token = randomUUID();
  const { program, ready } = bench.rig.hookwell("admin", {
    config: CONFIG,
    env: { ...env, HOOKWELL_ADMIN_TOKEN: token },
  });
  const { url } = await ready;
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  return {
    program,
    async ask(path, body) {
      const response = await fetch(url + path, { headers, method: body ? "POST" : "GET", body: JSON.stringify(body) });
      if (!response.ok) throw new Error(`${path} answered ${response.status}.`);
      return response.text();
    },
  };
}

async function time({ program, ask }: Admin, path: string, body?: object): Promise<Figure> {
  const times: number[] = [];
  while (times.length < TRIES) {
    const startedAt = performance.now();
    await ask(path, body);
    times.push(performance.now() - startedAt);
  }
  const name = body ? `${path} ${JSON.stringify(body)}` : path;
  return toFigure(name, program, [{ p50: percentile(times, 0.5), p99: percentile(times, 1) }]);
}

/** Memory is flat if the last three quarters of the replay add little to the first. */
async function replay({ program, ask }: Admin, handler: string, since: string): Promise<Verdict> {
  const byQuarter = [residentMegabytes(program)];
  const startedAt = performance.now();
  let change = JSON.parse(await ask("/api/v1/replay", { handler, since, includeDone: true }));
  while (change.state === "running") {
    await sleep(100);
    change = JSON.parse(await ask(`/api/v1/changes/${change.id}`));
    while (byQuarter.length <= (4 * change.done) / change.total) byQuarter.push(residentMegabytes(program));
  }
  if (change.state !== "done") throw new Error(`The replay was interrupted: ${change.notes}`);
  const seconds = ((performance.now() - startedAt) / 1000).toFixed(1);
  return {
    measure: `Memory of admin by quarter, replaying ${whole(change.counts.queued)} to ${handler} in ${seconds} s`,
    found: `${byQuarter.map(whole).join(", ")} MB`,
    target: "within 20% of the first quarter's",
    met: Math.max(...byQuarter.slice(2)) <= 1.2 * (byQuarter[1] as number),
  };
}

export const admin: Scenario = async (bench) => {
  const events = Math.ceil(1_000_000 / bench.shrink);
  const admin = await startFilled(bench, events);
  const pages: Figure[] = [];
  for (const path of pagesAndLists(events)) pages.push(await time(admin, path));
  pages.sort((left, right) => right.p50 - left.p50);
  const previews: Figure[] = [];
  for (const [path, body] of PREVIEWS) previews.push(await time(admin, `/api/v1${path}/preview`, body));
  const slow = pages.filter((page) => page.p50 > LIMIT_MS);
  const medians = pages.map((page) => page.p50);
  return {
    title: `Admin with ${whole(events)} events: the slowest pages and lists, then the counts before a change`,
    figures: [...pages.slice(0, Math.max(SHOWN, slow.length)), ...previews],
    verdicts: [
      {
        measure: `The slowest of ${pages.length} pages and lists (the median one takes ${whole(percentile(medians, 0.5))} ms)`,
        found: `${whole(percentile(medians, 1))} ms`,
        target: `at most ${LIMIT_MS} ms`,
        met: slow.length === 0,
      },
      // Each period holds a tenth as many events, or entities, as there are events in all.
      await replay(admin, "record-check", "5.1d"),
      await replay(admin, "update-customer", "15.1d"),
    ],
  };
};
