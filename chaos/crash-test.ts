import type { Sql } from "postgres";
import { startCluster } from "./cluster.ts";
import { type Lane, planLanes } from "./faults.ts";
import type { Finding, Report } from "./findings.ts";
import { Random } from "./random.ts";
import { type Backend, type Rig, sleep } from "./rig/index.ts";
import { Vendor } from "./vendor.ts";
import { verify } from "./verify.ts";

export interface CrashTestOptions {
  seed: number;
  backend: Backend;
  /** The least time that it sends for. It goes on until every kind of fault has landed mid-work. */
  seconds: number;
  /** New events a second. */
  rate: number;
}

export interface FaultCount {
  name: string;
  struck: number;
  midWork: number;
}

export interface Outcome {
  acknowledged: number;
  replies: Map<string, number>;
  effects: number;
  faults: FaultCount[];
  findings: Finding[];
}

/** How long past its time a lane keeps trying the faults that have yet to land. */
const OVERTIME_MS = 120_000;

/** Work that has not shrunk for this long is stuck. */
const STALL_MS = 30_000;

async function runLane(rig: Rig, { pauseMs, faults }: Lane, random: Random, endsAt: number): Promise<FaultCount[]> {
  const deck = Object.entries(faults).map(([name, fault]) => ({ fault, count: { name, struck: 0, midWork: 0 } }));
  const isWanted = ({ count }: (typeof deck)[number]) =>
    !rig.closed && performance.now() < endsAt + (count.midWork === 0 ? OVERTIME_MS : 0);
  while (deck.some(isWanted)) {
    for (const card of random.shuffle(deck)) {
      if (!isWanted(card)) continue;
      await sleep(Math.min(pauseMs * (0.5 + random.next()), Math.max(endsAt - performance.now(), 1000)));
      const landed = await card.fault(random);
      if (landed !== undefined) card.count.struck++;
      if (landed) card.count.midWork++;
    }
  }
  return deck.map(({ count }) => count);
}

async function settle(sql: Sql): Promise<void> {
  let least = Number.POSITIVE_INFINITY;
  for (let movedAt = performance.now(); least > 0 && performance.now() - movedAt < STALL_MS; await sleep(200)) {
    // An event in the inbox outweighs the two runs that it may become.
    const [row] = await sql`
      select 3 * (select count(*)::int from hookwell_private.inbox)
        + (select count(*)::int from hookwell.runs where state in ('pending', 'running')) as work`;
    if (row?.work < least) [least, movedAt] = [row?.work, performance.now()];
  }
}

/** Sends under faults, lets the pipeline heal with no help, and checks what it holds. */
export async function runCrashTest(rig: Rig, { seed, backend, seconds, rate }: CrashTestOptions): Promise<Outcome> {
  const findings: Finding[] = [];
  const report: Report = (kind, detail) => void findings.push({ kind, detail });
  const cluster = await startCluster(rig, backend, report);
  const { sql, ingests, workers } = cluster;
  const vendor = new Vendor(ingests, report);
  const faultsOver = new AbortController();
  rig.onClose(() => {
    faultsOver.abort();
    vendor.close();
  });

  const endsAt = performance.now() + seconds * 1000;
  const sending = vendor.send(seed, rate, faultsOver.signal);
  const lanes = planLanes(cluster).map((lane, index) => runLane(rig, lane, new Random(seed, `lane ${index}`), endsAt));
  const faults = (await Promise.all(lanes)).flat();
  faultsOver.abort();
  await sending;
  await settle(sql);
  await Promise.all([...ingests, ...workers].map((member) => member.stop("SIGTERM")));

  await verify(sql, vendor.acknowledged, report);
  for (const { name, midWork } of faults) if (midWork === 0) report("untested", `${name} never landed mid-work`);
  const [row] = await sql`select count(*)::int as effects from effects`;
  return { acknowledged: vendor.acknowledged.size, replies: vendor.replies, effects: row?.effects, faults, findings };
}
