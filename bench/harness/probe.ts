import { Agent } from "node:http";
import { type Program, post, sleep, until } from "../../tests/harness/rig/index.ts";
import { PROBE_PREFIX } from "../settings.ts";
import { nextEvent, sign, signAsTenant } from "./events.ts";
import { percentile, type Sample } from "./turns.ts";
import type { Receiver } from "./wrk.ts";

/** Long enough for the pipeline to be idle again before each probe. */
const GAP_MS = 40;

/** Sends one event at a time, each for a new entity, and times from its reply to the start of the probe handler. */
export async function probeWhile(
  goesOn: () => boolean,
  ingest: Receiver,
  worker: Program,
  tenant?: string,
): Promise<number[]> {
  const agent = new Agent({ keepAlive: true });
  const logStart = worker.output.length;
  const repliedAt = new Map<string, bigint>();
  for (; goesOn(); await sleep(GAP_MS)) {
    const event = nextEvent(`${PROBE_PREFIX}${process.hrtime.bigint()}`);
    const { status } = await post(agent, ingest.url, tenant ? signAsTenant(event, tenant) : sign(event));
    repliedAt.set(event.id, process.hrtime.bigint());
    if (status !== 200) throw new Error(`A probe got ${status || "no reply"}.`);
  }
  agent.destroy();

  const delays = await until(() => {
    const found = [...worker.output.slice(logStart).matchAll(/"probe":"(\w+)@(\d+)"/g)].flatMap(
      ([, key = "", at = ""]) => {
        const replied = repliedAt.get(key);
        return replied === undefined ? [] : Number(BigInt(at) - replied) / 1e6;
      },
    );
    return found.length === repliedAt.size && found;
  });
  if (!delays) throw new Error("A probe's handler never started.");
  return delays;
}

export async function probe(ingest: Receiver, worker: Program, seconds: number, tenant?: string): Promise<Sample> {
  const endsAt = performance.now() + seconds * 1000;
  const delays = await probeWhile(() => performance.now() < endsAt, ingest, worker, tenant);
  return { p50: percentile(delays, 0.5), p99: percentile(delays, 0.99) };
}
