import { randomBytes } from "node:crypto";
import { Agent } from "node:http";
import { DEFAULT_MAX_BODY_BYTES } from "@hookwell/core";
import { post, sleep } from "../../tests/harness/rig/index.ts";
import { nextEvent, sign, statusBody } from "../harness/events.ts";
import { openOurs } from "../harness/ours.ts";
import { type Bench, memoryUnder, noneFailed, type Scenario, whole } from "../harness/scenario.ts";
import { count } from "../harness/site.ts";
import { type Figure, toFigure } from "../harness/turns.ts";
import { load } from "../harness/wrk.ts";
import { FULL_LOAD } from "./accept.ts";

// A cgroup would need root. This is the heap that Node gives itself in a container of that size, and the peak of
// resident memory is then held against the cap.
const CAP_MEGABYTES = 512;
const HEAP_FLAG = `--max-old-space-size=${CAP_MEGABYTES / 2}`;

const SENDERS = 200;
const RETRY_MS = 100;

/** Half of the senders sign and half forge. The signers share one body until it is accepted, to spare the machine. */
async function largeBodies(bench: Bench): Promise<Figure> {
  const ours = await openOurs(bench);
  const { url, program } = await ours.ingest([HEAP_FLAG]);
  const noise = randomBytes(DEFAULT_MAX_BODY_BYTES).toString("base64");
  const atLimit = (secrets?: string) => {
    const event = nextEvent();
    const filler = noise.slice(0, DEFAULT_MAX_BODY_BYTES - statusBody(event, "").length);
    return { key: event.id, delivery: sign(event, { filler, secrets }) };
  };
  const forged = atLimit("not-the-secret");
  let signed = atLimit();
  const acknowledged = new Set<string>();
  const startedAt = performance.now();
  const elapsed = () => (performance.now() - startedAt) / 1000;

  async function sender(forges: boolean): Promise<void> {
    const agent = new Agent({ keepAlive: true, maxSockets: 1 });
    for (; elapsed() < bench.rounds * bench.seconds; await sleep(RETRY_MS)) {
      const { key, delivery } = forges ? forged : signed;
      const { status } = await post(agent, url, delivery);
      if (![0, 408, 503, forges ? 401 : 200].includes(status)) throw new Error(`A large body got ${status}.`);
      if (status !== 200) continue;
      acknowledged.add(key);
      if (key === signed.key) signed = atLimit();
    }
    agent.destroy();
  }
  await Promise.all(Array.from({ length: SENDERS }, (_, index) => sender(index % 2 === 1)));

  const stored = await count(ours.sql`
    select count(*) from hookwell.events
    where key = any (${[...acknowledged]}::text[]) and octet_length(body) = ${DEFAULT_MAX_BODY_BYTES}`);
  if (stored !== acknowledged.size) throw new Error(`${stored} of ${acknowledged.size} large bodies are stored.`);
  const { status } = await post(new Agent(), url, sign(nextEvent()));
  const name = `${SENDERS} senders of 10 MiB, half of them forging (${whole(stored)} stored)`;
  return toFigure(name, program, [{ failed: status === 200 ? 0 : 1 }]);
}

async function redisDown(bench: Bench): Promise<Figure> {
  const ours = await openOurs(bench);
  const ingest = await ours.ingest([HEAP_FLAG]);
  ours.redis?.kill();
  const seconds = Math.ceil(60 / bench.shrink);
  const sample = await load(bench.rig, ingest, { connections: FULL_LOAD, seconds });
  return toFigure(`${seconds} s of full load with Redis down`, ingest.program, [sample]);
}

export const memoryCap: Scenario = async (bench) => {
  const [large, down] = [await largeBodies(bench), await redisDown(bench)];
  return {
    title: `Ingest against a cap of ${CAP_MEGABYTES} MB: peak resident memory under ${HEAP_FLAG}, with no cgroup`,
    figures: [large, down],
    verdicts: [
      memoryUnder(`Memory of ingest under ${SENDERS} senders of 10 MiB`, large.megabytes, CAP_MEGABYTES),
      memoryUnder("Memory of ingest under load with Redis down", down.megabytes, CAP_MEGABYTES),
      noneFailed("Small deliveries that got no 200, after the first or during the second", large.failed + down.failed),
    ],
  };
};
