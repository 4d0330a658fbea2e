import { writeFileSync } from "node:fs";
import { findProgram, findRedis } from "@hookwell/local";
import { Argument } from "commander";
import { command, type Rig, wholeNumber, withRig } from "../tests/harness/rig/index.ts";
import { drawChart } from "./harness/chart.ts";
import { describeProfiles } from "./harness/profile.ts";
import { describeResult, describeSetting, describeVerdicts } from "./harness/report.ts";
import type { Result, Scenario, Settings } from "./harness/scenario.ts";
import { accept, oneConnection } from "./scenarios/accept.ts";
import { admin } from "./scenarios/admin.ts";
import { backfill, catchUp } from "./scenarios/catch-up.ts";
import { coldStart } from "./scenarios/cold-start.ts";
import { drain, workers } from "./scenarios/drain.ts";
import { encryption } from "./scenarios/encryption.ts";
import { erasure } from "./scenarios/erasure.ts";
import { flood } from "./scenarios/flood.ts";
import { frozen } from "./scenarios/frozen.ts";
import { distant, drainBatch, drainHandler, snapshot } from "./scenarios/handlers.ts";
import { idleWorker } from "./scenarios/idle.ts";
import { blocked, isolation, latency } from "./scenarios/latency.ts";
import { liveFirst } from "./scenarios/live-first.ts";
import { memoryCap } from "./scenarios/memory-cap.ts";
import { million } from "./scenarios/million.ts";
import { retention } from "./scenarios/retention.ts";
import { serve } from "./scenarios/serve.ts";
import { tasks, timers } from "./scenarios/tasks.ts";
import { tenants } from "./scenarios/tenants.ts";
import { longHistory, upgrade } from "./scenarios/upgrade.ts";
import { waitFor } from "./scenarios/wait-for.ts";
import { warmDrain } from "./scenarios/warm-drain.ts";

const CORE = {
  accept,
  "one-connection": oneConnection,
  drain,
  "drain-handler": drainHandler,
  "drain-batch": drainBatch,
  latency,
};
const SCENARIOS: Record<string, Scenario> = {
  ...CORE,
  distant,
  workers,
  million,
  isolation,
  blocked,
  "live-first": liveFirst,
  snapshot,
  idle: idleWorker,
  "memory-cap": memoryCap,
  frozen,
  flood,
  admin,
  serve,
  "cold-start": coldStart,
  "warm-drain": warmDrain,
  tenants,
  encryption,
  retention,
  "catch-up": catchUp,
  backfill,
  "wait-for": waitFor,
  upgrade,
  "long-history": longHistory,
  erasure,
  tasks,
  timers,
};
const CHARTED = ["accept", "drain", "drain-handler", "drain-batch"];

// The settings of a small production server. The durability defaults are listed so that the report can show them.
const POSTGRES = {
  fsync: "on",
  synchronous_commit: "on",
  shared_buffers: "1GB",
  max_wal_size: "4GB",
  max_connections: 200,
};

const program = command("npm run bench --")
  .description("Measure Hookwell beside a plain receiver and worker, as real processes on loopback.")
  .addArgument(
    new Argument("[scenarios...]", `all by default; core is ${Object.keys(CORE).join(", ")}`).choices([
      "core",
      ...Object.keys(SCENARIOS),
    ]),
  )
  .option("--rounds <count>", "turns for each contestant", wholeNumber, 3)
  .option("--seconds <seconds>", "the length of a turn", wholeNumber, 4)
  .option("--warm-up <seconds>", "for each contestant; a short one flatters Hookwell", wholeNumber, 8)
  .option("--shrink <divisor>", "divide the stated sizes, for a trial", wholeNumber, 1)
  .option("--profile <folder>", "write a CPU profile of each Hookwell process, and print its hottest functions")
  .option("--chart <file>", `write an SVG of ${CHARTED.join(", ")}, as in docs/performance.svg`)
  .parse();
const { chart, ...settings } = program.opts<Settings & { chart?: string }>();
const asked = program.args.flatMap((name) => (name === "core" ? Object.keys(CORE) : name));
const chosen = Object.entries(SCENARIOS).filter(([name]) => asked.length === 0 || asked.includes(name));

if (chart && !chosen.some(([name]) => CHARTED.includes(name)))
  program.error(`--chart needs one of ${CHARTED.join(", ")}.`);
const programs = chosen.every(([, scenario]) => [coldStart, warmDrain].includes(scenario)) ? [] : ["wrk", "webhook"];
if (process.platform !== "linux" || !findRedis() || !programs.every((name) => findProgram(name))) {
  console.error("The benchmark needs Linux, Redis, wrk and webhook. On Debian: apt install redis-server wrk webhook");
  process.exit(1);
}

const results = new Map<string, Result>();

async function run(rig: Rig, name: string, scenario: Scenario): Promise<void> {
  const postgres = await rig.postgres(POSTGRES);
  if (results.size === 0) {
    const [row] = await rig.connect(
      postgres.url,
    )`select split_part(current_setting('server_version'), ' ', 1) as version`;
    const tuning = Object.entries(POSTGRES).map((setting) => setting.join("="));
    console.log(`${describeSetting(settings, `Postgres ${row?.version} (${tuning.join(", ")})`)}\n`);
  }
  const startPostgres = (folder: string) => rig.postgres(POSTGRES, folder);
  const result = await scenario({ ...settings, name, rig, postgres, startPostgres, results });
  results.set(name, result);
  console.log(describeResult(result));
}

for (const [name, scenario] of chosen) {
  // If one scenario fails, the others are still measured.
  await withRig((rig) => run(rig, name, scenario)).catch((error) => {
    console.error(`The scenario ${name} failed:`, error);
    process.exitCode = 1;
  });
}
console.log(describeVerdicts(results.values()));
if (chart) writeFileSync(chart, drawChart(CHARTED.flatMap((name) => results.get(name) ?? [])));
for (const profile of describeProfiles()) console.error(`${profile}\n`);
