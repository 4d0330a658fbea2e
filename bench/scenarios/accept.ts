import { openOurs } from "../harness/ours.ts";
import { openPlain, startHmacOnly, startWebhook } from "../harness/rivals.ts";
import { atLeast, atMost, type Bench, memoryUnder, type Scenario } from "../harness/scenario.ts";
import { type Contestant, takeTurns } from "../harness/turns.ts";
import { load, type Receiver } from "../harness/wrk.ts";

export const FULL_LOAD = 256;

export function underLoad({ rig }: Bench, name: string, receiver: Receiver, connections = FULL_LOAD): Contestant {
  return { name, program: receiver.program, turn: (seconds) => load(rig, receiver, { connections, seconds }) };
}

async function durableReceivers(bench: Bench, connections: number): Promise<[Contestant, Contestant]> {
  return [
    underLoad(bench, "Hookwell", await (await openOurs(bench)).ingest(), connections),
    underLoad(bench, "Plain receiver", await (await openPlain(bench)).receiver(), connections),
  ];
}

export const accept: Scenario = async (bench) => {
  const figures = await takeTurns(bench, [
    ...(await durableReceivers(bench, FULL_LOAD)),
    underLoad(bench, "HMAC only (stores nothing)", await startHmacOnly(bench)),
    underLoad(bench, "Debian's webhook (stores nothing)", await startWebhook(bench)),
  ]);
  const [ours, plain] = figures;
  return {
    title: `Replies a second, ${FULL_LOAD} connections`,
    figures,
    verdicts: [
      atLeast("Durable replies a second, against the plain receiver", ours.rate / plain.rate, 2.5),
      atMost("Their p99, against the plain receiver", ours.p99 / plain.p99, 1),
      memoryUnder("Memory of ingest at full load", ours.megabytes, 250),
    ],
  };
};

export const oneConnection: Scenario = async (bench) => {
  const [ours, plain] = await takeTurns(bench, await durableReceivers(bench, 1));
  return {
    title: "One connection",
    figures: [ours, plain],
    verdicts: [atMost("Reply time (p50) on one connection, against the plain receiver", ours.p50 / plain.p50, 1.2)],
  };
};
