import { fileURLToPath } from "node:url";
import { migrateAll } from "@hookwell/local";
import { type Backend, sleep } from "../../tests/harness/rig/index.ts";
import { profileFlags } from "../harness/profile.ts";
import type { Bench, Scenario } from "../harness/scenario.ts";
import { openSite } from "../harness/site.ts";
import { cpuSeconds, toFigure } from "../harness/turns.ts";

const CONFIG = fileURLToPath(new URL("../many/hookwell.config.ts", import.meta.url));

/** A whole number of periods of BullMQ's timers, the slowest of which takes 15 s. */
const MEASURED_SECONDS = 30;

async function measure(bench: Bench, backend: Backend) {
  const { databaseUrl, env } = await openSite(bench, backend, []);
  await migrateAll(databaseUrl, backend);
  const { program, ready } = bench.rig.hookwell("worker", {
    config: CONFIG,
    env,
    nodeFlags: profileFlags(bench, backend),
  });
  await ready;
  await sleep(bench.warmUp * 1000);
  const before = cpuSeconds(program.pid);
  await sleep(MEASURED_SECONDS * 1000);
  const percent = (100 * (cpuSeconds(program.pid) - before)) / MEASURED_SECONDS;
  const figure = toFigure(`On the ${backend} queue`, program, []);
  await program.stop();
  const name = `An idle worker with 200 sources and 500 handlers, on the ${backend} queue`;
  const verdict = { measure: name, found: `${percent.toFixed(1)}% of a core`, target: "under 10%", met: percent < 10 };
  return { figure, verdict };
}

export const idleWorker: Scenario = async (bench) => {
  const both = await Promise.all([measure(bench, "redis"), measure(bench, "postgres")]);
  return {
    title: "An idle worker with 200 sources and 500 handlers",
    figures: both.map(({ figure }) => figure),
    verdicts: both.map(({ verdict }) => verdict),
  };
};
