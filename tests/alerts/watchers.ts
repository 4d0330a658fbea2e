import { openAlerts } from "@hookwell/alerts";
import { defineConfig } from "@hookwell/core";
import { createLog } from "@hookwell/service";
import { onTestFinished } from "vitest";
import { kyc } from "../harness/kyc.ts";

export const MINUTE = 60_000;

/**
 * The alerting of `count` processes, each with connections of its own. The test moves their clock and starts their
 * checks, so that it never waits for a timer.
 */
export function openWatchers(
  stack,
  alerts,
  { count = 3, sources = [kyc], nowMs = Date.now(), databaseUrl = stack.databaseUrl } = {},
) {
  const config = defineConfig({ sources, alerts });
  const queue = stack.redis ? { backend: "redis", url: stack.redis.url } : { backend: "postgres", url: databaseUrl };
  const log = createLog("alerts", "silent");
  const options = { config, directory: stack.directory, databaseUrl, queue, log, now: () => nowMs };
  const running = new Set();
  const add = () => running.add(openAlerts(config.alerts, options));
  for (let opened = 0; opened < count; opened++) add();

  async function stopAll() {
    const stopping = [...running];
    running.clear();
    await Promise.all(stopping.map((watcher) => watcher.close()));
  }
  onTestFinished(stopAll);

  /** Lets that much time pass, and then has every process check at the same moment. */
  async function checkAfter(ms) {
    nowMs += ms;
    await Promise.all([...running].flatMap(({ rounds }) => rounds.map((round) => round())));
  }

  return {
    add,
    stopAll,
    checkAfter,
    /** Checks for long enough that a condition which began or ended just now is reported. */
    async settle() {
      for (const ms of [0, MINUTE, MINUTE]) await checkAfter(ms);
    },
  };
}

/** Records a live ingest, and a live worker with the handler `crm`, and nothing else. */
export async function makeHealthy({ sql }) {
  const tables =
    "processes secret_matches delivery_counts rejections handlers runs inbox catch_ups refresh_pauses refresh_checks".split(
      " ",
    );
  await sql.unsafe(`
    ${tables.map((table) => `delete from hookwell_private.${table};`).join("")}
    insert into hookwell_private.processes (id, role, host, format, expires_at, sources)
    values (gen_random_uuid(), 'ingest', 'web-1', 3, now() + '1 hour', '{kyc}');
    insert into hookwell_private.processes (id, role, host, format, expires_at, serves)
    values (gen_random_uuid(), 'worker', 'w', 3, now() + '1 hour', '{crm}');
    insert into hookwell_private.handlers (name, source, patterns) values ('crm', 'kyc', '{*}')`);
}

export const addDeadRun = ({ sql }) =>
  sql`insert into hookwell_private.runs (event_id, handler, state) values (1, 'crm', 'dead')`;
