import { openOurs } from "../harness/ours.ts";
import { memoryUnder, noneFailed, type Scenario, timeUnder, whole } from "../harness/scenario.ts";
import { count } from "../harness/site.ts";
import { takeTurns } from "../harness/turns.ts";
import { load, runWrk } from "../harness/wrk.ts";
import { FULL_LOAD, underLoad } from "./accept.ts";

const GOOD_CONNECTIONS = 32;

/** The shortest time that a vendor waits for its reply. */
const VENDOR_DEADLINE_MS = 3000;

export const flood: Scenario = async (bench) => {
  const { rig } = bench;
  const ours = await openOurs(bench);
  const ingest = await ours.ingest();
  let forgeries = 0;
  async function turn(seconds: number) {
    const [good, bad] = await Promise.all([
      load(rig, ingest, { connections: GOOD_CONNECTIONS, seconds }),
      runWrk(rig, ingest, { connections: FULL_LOAD, seconds, secret: "not-the-secret" }),
    ]);
    if (bad.ok > 0) throw new Error(`${bad.ok} forgeries got a 200.`);
    forgeries += bad.sent;
    return good;
  }
  const [flooded, alone] = await takeTurns(bench, [
    { name: `Beside ${FULL_LOAD} connections of bad signatures`, program: ingest.program, turn },
    underLoad(bench, "Alone, in the same process", ingest, GOOD_CONNECTIONS),
  ]);
  const kept = await count(ours.sql`select count(*) from hookwell_private.rejections`);
  return {
    title: `Good traffic on ${GOOD_CONNECTIONS} connections (of ${whole(forgeries)} forgeries, Postgres keeps ${whole(kept)})`,
    figures: [flooded, alone],
    verdicts: [
      noneFailed("Good deliveries that got no 200 in a flood of bad signatures", flooded.failed),
      timeUnder("Their p99", flooded.p99, VENDOR_DEADLINE_MS),
      memoryUnder("Memory of ingest in that flood", flooded.megabytes, 250),
    ],
  };
};
