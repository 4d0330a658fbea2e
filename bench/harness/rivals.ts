import { writeFileSync } from "node:fs";
import { Agent } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { freePort } from "@hookwell/local";
import { Queue } from "bullmq";
import { build } from "esbuild";
import { Redis } from "ioredis";
import { post, until } from "../../tests/harness/rig/index.ts";
import { CREATE_TABLES, JOB_OPTIONS, PLAIN_QUEUE } from "../rivals/plain-schema.ts";
import { SECRET } from "../settings.ts";
import type { Pipeline } from "./drain.ts";
import { nextEvent, STATUS_UPDATED, sign, statusBody } from "./events.ts";
import type { Bench } from "./scenario.ts";
import { count, openSite, type Site } from "./site.ts";
import type { Receiver } from "./wrk.ts";

const FILL_BATCH = 500;

/** A program is built first, as Hookwell is, so that no compiler counts towards its time or memory. Returns the file. */
export async function buildProgram(name: string): Promise<string> {
  const path = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));
  const outfile = path(`../dist/${name}.js`);
  const entryPoints = [path(`../${name}.ts`)];
  // Without tsconfig's paths, `hookwell` is the built package.
  await build({
    entryPoints,
    outfile,
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
    tsconfigRaw: {},
  });
  return outfile;
}

export async function startRival({ rig }: Bench, name: string, env: Site["env"] = {}): Promise<Receiver> {
  const program = rig.run(process.execPath, [await buildProgram(`rivals/${name}`)], env);
  return { program, url: String((await program.logged("ready")).url) };
}

export const startHmacOnly = (bench: Bench) => startRival(bench, "hmac-only");

/** It answers without waiting for its command, and stores nothing. */
export async function startWebhook({ rig }: Bench): Promise<Receiver> {
  const match = {
    type: "payload-hmac-sha256",
    secret: SECRET,
    parameter: { source: "header", name: "X-Myaza-Signature" },
  };
  const hook = { id: "kyc", "execute-command": "/bin/true", "trigger-rule": { match } };
  const hooks = join(rig.directory, "hooks.json");
  writeFileSync(hooks, JSON.stringify([{ ...hook, "trigger-rule-mismatch-http-response-code": 401 }]));
  const port = String(await freePort());
  const program = rig.run("webhook", ["-hooks", hooks, "-ip", "127.0.0.1", "-port", port, "-urlprefix", "webhooks"]);
  const url = `http://127.0.0.1:${port}`;
  const answers = async () => (await post(new Agent(), url, sign(nextEvent()))).status !== 0;
  if (!(await until(answers))) throw new Error(`webhook did not start:\n${program.output}`);
  return { program, url, signs: "body" };
}

export async function openPlain(
  bench: Bench,
  handlers: "write"[] = [],
): Promise<Pipeline & { receiver(): Promise<Receiver> }> {
  const { sql, redis, env } = await openSite(bench, "redis", handlers);
  await sql.unsafe(CREATE_TABLES);
  const connection = new Redis(String(redis?.url));
  const queue = new Queue(PLAIN_QUEUE, { connection });
  bench.rig.onClose(() => queue.close().finally(() => connection.disconnect()));
  const countStored = () => count(sql`select count(*) from events`);

  return {
    receiver: async () => ({ ...(await startRival(bench, "plain-receiver", env)), countStored }),
    worker: async () => (await startRival(bench, "plain-worker", env)).program,
    async fill(events) {
      for (let left = events; left > 0; left -= FILL_BATCH) {
        const batch = Array.from({ length: Math.min(left, FILL_BATCH) }, () => nextEvent());
        const rows = batch.map((event) => ({ key: event.id, type: STATUS_UPDATED, body: statusBody(event) }));
        const stored = await sql`insert into events ${sql(rows)} returning id`;
        await queue.addBulk(stored.map(({ id }) => ({ name: "event", data: { id: Number(id) }, opts: JOB_OPTIONS })));
      }
    },
    isDrained: async () => (await queue.getJobCountByTypes("waiting", "active", "delayed")) === 0,
    countFinished: () =>
      count(
        handlers.length > 0
          ? sql`select count(*) from effects`
          : sql`select count(*) from events where processed_at is not null`,
      ),
  };
}
