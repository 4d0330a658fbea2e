import { fileURLToPath } from "node:url";
import type { Program, Rig } from "../../tests/harness/rig/index.ts";
import { SECRET, STATUSES } from "../settings.ts";
import { ENTITIES, statusBody } from "./events.ts";
import type { Sample } from "./turns.ts";

const SCRIPT = fileURLToPath(new URL("./deliveries.lua", import.meta.url));
const TEMPLATE = statusBody({ id: "%s", entity: "%s", status: "%s", changedAt: "%s" });

/** How long wrk waits for the last replies. */
const GRACE_SECONDS = 10;

export interface Receiver {
  url: string;
  program: Program;
  /** Debian's webhook cannot sign a timestamp with the body. */
  signs?: "body";
  /** How many tenants to send as, in rotation. */
  tenants?: number;
  /** How many events it holds. Undefined for one that stores nothing. */
  countStored?(): Promise<number>;
}

export interface LoadOptions {
  connections: number;
  seconds: number;
  secret?: string;
  /** Where the rotation of tenants starts. */
  firstTenant?: number;
}

type WrkReport = Record<"sent" | "ok" | "seconds" | "cpuSeconds" | "p50" | "p99", number>;

let runs = 0;

export async function runWrk(rig: Rig, receiver: Receiver, options: LoadOptions): Promise<WrkReport> {
  const { connections, seconds, secret = SECRET } = options;
  const flags = [
    "-t1",
    `-c${connections}`,
    `-d${seconds + GRACE_SECONDS}s`,
    `--timeout=${GRACE_SECONDS}s`,
    "-s",
    SCRIPT,
  ];
  const tenants = [receiver.tenants ?? 0, options.firstTenant ?? 0];
  const args = [`wrk${++runs}`, seconds, secret, receiver.signs ?? "time", ENTITIES, TEMPLATE, ...tenants, ...STATUSES];
  const wrk = rig.run("wrk", [...flags, `${receiver.url}/webhooks/kyc`, "--", ...args.map(String)]);
  await wrk.exited;
  return (await wrk.logged("done")) as unknown as WrkReport;
}

/** Sends authentic deliveries, and throws unless each 200 is a new row. */
export async function load(rig: Rig, receiver: Receiver, options: LoadOptions): Promise<Sample> {
  const before = (await receiver.countStored?.()) ?? 0;
  const { sent, ok, seconds, cpuSeconds, p50, p99 } = await runWrk(rig, receiver, { ...options, firstTenant: before });
  if (ok === 0) throw new Error(`None of ${sent} deliveries got a 200:\n${receiver.program.output.slice(-1000)}`);
  const after = await receiver.countStored?.();
  // A delivery that got a 503 or no reply may be stored all the same.
  if (after !== undefined && (after - before < ok || after - before > sent)) {
    throw new Error(`${ok} of ${sent} deliveries got a 200, and ${after - before} rows were stored.`);
  }
  return { rate: ok / seconds, p50, p99, failed: sent - ok, generatorLoad: cpuSeconds / seconds };
}
