// Admin with a million events stored: how long each page and list takes, and its memory across a replay of 100,000.
// Run `npm run build`, then `npx jiti bench/admin.ts [events]`.
import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { closeDatabase, migrate, openDatabase } from "@hookwell/db";
import { startPostgres, startRedis } from "@hookwell/local";
import { CONFIG, fillDatabase } from "./admin/fill.ts";
import { PREVIEWS, pagesAndLists } from "./admin/requests.ts";

export const LIMIT_MS = 300;

const CLI = fileURLToPath(new URL("../dist/lib/cli.js", import.meta.url));

export interface Timing {
  request: string;
  /** The median and the slowest of five. */
  medianMs: number;
  worstMs: number;
}

export interface ReplayFigures {
  handler: string;
  queued: number;
  seconds: number;
  /** Admin's resident memory before it, and at the end of each quarter. */
  rssMiB: number[];
}

export interface AdminFigures {
  events: number;
  pages: Timing[];
  previews: Timing[];
  replays: ReplayFigures[];
}

type Admin = Awaited<ReturnType<typeof startAdmin>>;

async function startAdmin(directory: string, servers: Record<string, string>) {
  const token = randomUUID();
  writeFileSync(join(directory, "hookwell.config.ts"), CONFIG);
  const env = { ...servers, HOOKWELL_ADMIN_TOKEN: token };
  const child = spawn(process.execPath, [CLI, "admin", "--port", "0"], {
    cwd: directory,
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "close");
  const url = await new Promise<string>((resolve, reject) => {
    createInterface(child.stdout).on(
      "line",
      (line) => line.includes("admin is listening") && resolve(JSON.parse(line).url),
    );
    exited.then(() => reject(new Error("Admin did not start. Run `npm run build` first.")));
  });
  return {
    async ask(path: string, body?: object): Promise<string> {
      const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
      const response = await fetch(url + path, {
        headers,
        ...(body && { method: "POST", body: JSON.stringify(body) }),
      });
      if (!response.ok) throw new Error(`${path} answered ${response.status}.`);
      return response.text();
    },
    rssMiB: () => Math.round(Number(execFileSync("ps", ["-o", "rss=", "-p", String(child.pid)])) / 1024),
    stop: () => child.kill() && exited,
  };
}

async function time(admin: Admin, path: string, body?: object): Promise<Timing> {
  const times: number[] = [];
  while (times.length < 5) {
    const startedAt = performance.now();
    await admin.ask(path, body);
    times.push(Math.round(performance.now() - startedAt));
  }
  const [, , medianMs = 0, , worstMs = 0] = times.sort((left, right) => left - right);
  return { request: body ? `${path} ${JSON.stringify(body)}` : path, medianMs, worstMs };
}

async function replay(admin: Admin, handler: string, since: string): Promise<ReplayFigures> {
  const rssMiB = [admin.rssMiB()];
  const startedAt = performance.now();
  let change = JSON.parse(await admin.ask("/api/v1/replay", { handler, since, includeDone: true }));
  for (;;) {
    while (rssMiB.length <= (4 * change.done) / Math.max(change.total, 1)) rssMiB.push(admin.rssMiB());
    if (change.state !== "running") break;
    await sleep(100);
    change = JSON.parse(await admin.ask(`/api/v1/changes/${change.id}`));
  }
  if (change.state !== "done") throw new Error(`The replay was interrupted: ${change.notes}`);
  return {
    handler,
    queued: change.counts.queued,
    seconds: Math.round((performance.now() - startedAt) / 100) / 10,
    rssMiB,
  };
}

export async function benchmarkAdmin(events = 1_000_000): Promise<AdminFigures> {
  const directory = mkdtempSync(join(tmpdir(), "hookwell-bench-"));
  // Under root, Postgres runs as another user.
  chmodSync(directory, 0o755);
  const stops: (() => unknown)[] = [() => rmSync(directory, { recursive: true, force: true })];
  try {
    const postgres = await startPostgres({ directory: join(directory, "postgres"), password: randomUUID() });
    stops.push(postgres.stop);
    const redis = await startRedis({ directory: join(directory, "redis"), password: randomUUID() });
    stops.push(redis.stop);
    const sql = openDatabase(postgres.url, { name: "bench", connections: 1, timeoutSeconds: 0 });
    stops.push(() => closeDatabase(sql));
    await migrate(sql);
    await fillDatabase(sql, events);
    await sql`checkpoint`;
    const admin = await startAdmin(directory, { DATABASE_URL: postgres.url, REDIS_URL: redis.url });
    stops.push(admin.stop);

    const figures: AdminFigures = { events, pages: [], previews: [], replays: [] };
    for (const path of pagesAndLists(events)) figures.pages.push(await time(admin, path));
    for (const [path, body] of PREVIEWS) figures.previews.push(await time(admin, `/api/v1${path}/preview`, body));
    // Each period holds a tenth as many events, or entities, as there are events in all.
    figures.replays.push(await replay(admin, "record-check", "5.1d"), await replay(admin, "update-customer", "15.1d"));
    return figures;
  } finally {
    for (const stop of stops.reverse()) await stop();
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { pages, previews, replays } = await benchmarkAdmin(Number(process.argv[2] ?? 1_000_000));
  for (const table of [pages, previews, replays.map((one) => ({ ...one, rssMiB: one.rssMiB.join(" ") }))])
    console.table(table);
  const slow = pages.filter(({ medianMs }) => medianMs > LIMIT_MS);
  console.log(`${pages.length - slow.length} of ${pages.length} pages and lists answer within ${LIMIT_MS} ms.`);
  process.exitCode = slow.length > 0 ? 1 : 0;
}
