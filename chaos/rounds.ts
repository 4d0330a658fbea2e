// Decides which fault is injected when. A round has two parts: crashes that overlap, and then a few infrastructure
// faults, one at a time. After the crashes and after each infrastructure fault, the pipeline must resume by itself.

import { sleep } from "../tests/harness/rig/index.ts";
import type { Cluster } from "./cluster.ts";
import { planLanes } from "./faults/crashes.ts";
import type { Fault } from "./faults/fault.ts";
import { planInfrastructureFaults } from "./faults/infrastructure.ts";
import { Random } from "./random.ts";
import { awaitResumption, type Resumption } from "./resumption.ts";

export interface FaultCount {
  name: string;
  struck: number;
  midWork: number;
  /** How long work took to resume each time, for a fault that strikes alone. */
  resumptions: Resumption[];
}

type CountedFault = FaultCount & { fault: Fault };

export interface RoundsOptions {
  seed: number;
  /** A backup from before a key rotation would bring the old key back. */
  mayRestore: boolean;
  /** Once this is true, only the kinds of fault that have not yet interrupted work continue. */
  isEnough(struck: number): boolean;
  /** While this is true, the next round waits, so that the faults are spread over the events. */
  isAhead(struck: number): boolean;
  /** Once this is true, nothing more strikes. */
  isOver(): boolean;
}

/** How much longer the faults that have not yet interrupted work are repeated. */
const OVERTIME_MS = 300_000;
const INFRASTRUCTURE_FAULTS_PER_ROUND = 3;

const withCounts = (faults: Record<string, Fault>): CountedFault[] =>
  Object.entries(faults).map(([name, fault]) => ({ name, fault, struck: 0, midWork: 0, resumptions: [] }));

async function play(entry: CountedFault, random: Random): Promise<void> {
  const landed = await entry.fault(random);
  if (landed !== undefined) entry.struck++;
  if (landed) entry.midWork++;
}

export async function playRounds(cluster: Cluster, { seed, mayRestore, isEnough, isAhead, isOver }: RoundsOptions) {
  const lanes = planLanes(cluster).map(({ pauseMs, faults }, index) => ({
    pauseMs,
    entries: withCounts(faults),
    random: new Random(seed, `lane ${index}`),
  }));
  const alone = {
    entries: withCounts(planInfrastructureFaults(cluster, mayRestore)),
    random: new Random(seed, "infrastructure"),
  };
  const entries = [...lanes, alone].flatMap((lane) => lane.entries);
  const afterOverlap: Resumption[] = [];

  const countStruck = () => entries.reduce((total, { struck }) => total + struck, 0);

  let enoughAt: number | undefined;
  function isWanted(entry: CountedFault): boolean {
    if (isEnough(countStruck())) enoughAt ??= performance.now();
    if (isOver()) return false;
    return enoughAt === undefined || (entry.midWork === 0 && performance.now() < enoughAt + OVERTIME_MS);
  }

  /** Every lane injects each of its faults once. The faster lanes repeat theirs until the slowest has finished. */
  async function overlapCrashes(): Promise<void> {
    const unfinished = new Set(lanes);
    const playLane = async (lane: (typeof lanes)[number]) => {
      while (unfinished.size > 0 && lane.entries.some(isWanted)) {
        for (const entry of lane.random.shuffle(lane.entries)) {
          if (unfinished.size === 0 || !isWanted(entry)) continue;
          await sleep(lane.pauseMs * (0.5 + lane.random.next()));
          if (unfinished.size > 0) await play(entry, lane.random);
        }
        unfinished.delete(lane);
      }
      unfinished.delete(lane);
    };
    await Promise.all(lanes.map(playLane));
    afterOverlap.push(await awaitResumption(cluster, "overlapping faults"));
  }

  while (entries.some(isWanted)) {
    if (lanes.some((lane) => lane.entries.some(isWanted))) await overlapCrashes();
    const leastPlayed = alone.random.shuffle(alone.entries).sort((left, right) => left.struck - right.struck);
    for (const entry of leastPlayed.filter(isWanted).slice(0, INFRASTRUCTURE_FAULTS_PER_ROUND)) {
      if (!isWanted(entry)) continue;
      await cluster.database.reachable();
      await play(entry, alone.random);
      entry.resumptions.push(await awaitResumption(cluster, entry.name));
    }
    while (isAhead(countStruck()) && !isOver()) await sleep(500);
  }
  return { faults: entries.map(({ fault: _fault, ...count }): FaultCount => count), afterOverlap };
}
