// The calls wait in this process, and the handler runs in a worker. The time counts from the handler's start, which is a
// little before its commit.
import { Agent } from "node:http";
import { toden } from "@hookwell/providers";
import { createHookwell } from "../../src/server.ts";
import { post, sleep, until } from "../../tests/harness/rig/index.ts";
import { nextEvent, sign } from "../harness/events.ts";
import { openOurs } from "../harness/ours.ts";
import { type Scenario, timeUnder, whole } from "../harness/scenario.ts";
import { percentile, toFigure } from "../harness/turns.ts";
import { PROBE_PREFIX, SECRET } from "../settings.ts";

const PROBES = 200;
const WARM_UP_PROBES = 20;

export const waitFor: Scenario = async (bench) => {
  const waiting = Math.ceil(5000 / bench.shrink);
  const ours = await openOurs(bench, ["write-probe"]);
  const [ingest, worker] = await Promise.all([ours.ingest(), ours.worker()]);
  let made = 0;
  await ours.fill(waiting, { entity: () => `ver_waiting_${made++}` });
  await until(ours.isDrained);
  const config = { sources: [toden("kyc", { secrets: SECRET })] };
  const hookwell = createHookwell(config, { databaseUrl: ours.databaseUrl, redisUrl: ours.redis?.url });
  bench.rig.onClose(hookwell.stop);
  const wait = (id: string, statuses?: string[]) =>
    hookwell.waitFor("kyc", "verification", id, { statuses, waitMs: 600_000 });
  const agent = new Agent({ keepAlive: true });

  async function probe(name: string, number: number): Promise<number> {
    const id = `${PROBE_PREFIX}${name}_${number}`;
    const event = nextEvent(id);
    const resolved = wait(id).then(() => process.hrtime.bigint());
    // The pause differs each time, so that the events do not keep step with the poll.
    await sleep(30 + ((number * 7) % 50));
    await post(agent, ingest.url, sign(event));
    const resolvedAt = await resolved;
    const [, startedAt = ""] =
      (await until(() => new RegExp(`"probe":"${event.id}@(\\d+)"`).exec(worker.output))) || [];
    return Number(resolvedAt - BigInt(startedAt)) / 1e6;
  }

  async function measure(name: string) {
    const all: number[] = [];
    for (let number = 0; number < WARM_UP_PROBES + PROBES; number++) all.push(await probe(name, number));
    const delays = all.slice(WARM_UP_PROBES);
    return { p50: percentile(delays, 0.5), p90: percentile(delays, 0.9), p99: percentile(delays, 0.99) };
  }

  const alone = await measure("alone");
  for (let number = 0; number < waiting; number++) void wait(`ver_waiting_${number}`, ["cancelled"]);
  const crowded = await measure("crowded");
  agent.destroy();
  const crowd = `${whole(waiting)} calls waiting`;
  return {
    title: "From a handler's start until waitFor resolves",
    figures: [toFigure("One call waiting", worker, [alone]), toFigure(crowd, worker, [crowded])],
    verdicts: [timeUnder(`waitFor (p99), with ${crowd}`, crowded.p99, 100)],
  };
};
