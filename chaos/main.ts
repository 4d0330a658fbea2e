import { findRedis } from "@hookwell/local";
import { Option } from "commander";
import { type Backend, command, wholeNumber, withRig } from "../tests/harness/rig/index.ts";
import { type Outcome, runCrashTest } from "./crash-test.ts";
import { missingPrograms } from "./faults/infrastructure.ts";
import { summarize } from "./summary.ts";

const {
  seed: seeds,
  duration,
  queue,
  rate,
  events,
  faults,
  encrypt,
} = command("npm run chaos --")
  .description("Send events through real processes under faults, and check that none is lost, doubled or wrong.")
  .option("--seed <numbers>", "one run for each, as in 1,2,3", (list) => list.split(",").map(wholeNumber), [1])
  .option("--duration <seconds>", "how long each run sends for, at least", wholeNumber, 30)
  .option("--rate <events>", "new events a second while the workers keep up", wholeNumber, 200)
  .option("--events <count>", "each run goes on until it has sent this many", wholeNumber)
  .option("--faults <count>", "each run goes on until it has struck this many, spread over --events", wholeNumber)
  .option("--encrypt", "switch encryption on, and replace the key halfway")
  .addOption(
    new Option("--queue <backends...>", "several take turns, seed by seed")
      .choices(["redis", "postgres"])
      .default([findRedis() ? "redis" : "postgres"]),
  )
  .parse()
  .opts<{
    seed: number[];
    duration: number;
    queue: Backend[];
    rate: number;
    events?: number;
    faults?: number;
    encrypt?: boolean;
  }>();

for (const program of missingPrograms()) console.log(`${program} is not installed, so its fault is left out.`);

const outcomes: Outcome[] = [];
for (const [index, seed] of seeds.entries()) {
  const backend = queue[index % queue.length] as Backend;
  console.log(`Seed ${seed}: up to ${rate} events a second, on the ${backend} queue`);
  await withRig(async (rig) => {
    const outcome = await runCrashTest(rig, { seed, backend, seconds: duration, rate, events, faults, encrypt });
    outcomes.push(outcome);
    console.log(summarize([outcome]));
    if (outcome.findings.length === 0) return;
    await rig.close({ keepFiles: true });
    console.log(`  The logs and the database are in ${rig.directory}\n`);
  });
}
if (outcomes.length > 1) console.log(`All ${outcomes.length} seeds\n${summarize(outcomes)}`);
const passed = outcomes.every((outcome) => outcome.findings.length === 0);
console.log(passed ? "Passed." : "Failed.");
process.exitCode = passed ? 0 : 1;
