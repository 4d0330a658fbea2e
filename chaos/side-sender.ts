// What the smaller senders share. They run beside the main vendor, and meet the same faults.
import { Agent } from "node:http";
import type { SignedDelivery } from "@hookwell/local";
import type { Sql } from "postgres";
import { post, type Rig, sleep, within } from "../tests/harness/rig/index.ts";
import type { Member } from "./cluster.ts";
import type { Report } from "./findings.ts";

const EVERY_MS = 100;
const FINISH_DEADLINE_MS = 60_000;

/** Returns a function that posts once to an ingest that is up. The status is 0 if no reply came. */
export function openPoster(rig: Rig, ingests: Member[]): (delivery: SignedDelivery) => Promise<number> {
  const agent = new Agent({ keepAlive: true, maxSockets: 50 });
  rig.onClose(() => agent.destroy());
  let turn = 0;
  return async (delivery) => {
    const up = ingests.filter(({ url }) => url);
    const ingest = up[turn++ % up.length];
    if (!ingest?.url) return 0;
    const replying = post(agent, ingest.url, delivery);
    const answered = replying.then(({ status }) => status !== 0);
    ingest.deliveries.add(answered);
    const { status } = await replying;
    ingest.deliveries.delete(answered);
    if (status === 200) ingest.journal?.push(delivery);
    return status;
  };
}

/** Returns a function that waits `afterMs`, and then posts until an ingest answers. Each attempt is signed anew. */
function openRetrier(rig: Rig, postOnce: ReturnType<typeof openPoster>, report: Report) {
  return async (name: string, sign: () => SignedDelivery, afterMs: number): Promise<void> => {
    for (await sleep(afterMs); !rig.closed; await sleep(1000)) {
      const status = await postOnce(sign());
      if (status === 0 || status === 503) continue;
      if (status !== 200) report("wrong", `${name} is authentic and got ${status}`);
      return;
    }
  };
}

/** Calls `send` ten times a second until `stop`, and then waits for those calls. */
export async function sendSteadily(stop: AbortSignal, send: (number: number) => Promise<unknown>): Promise<void> {
  const sent: Promise<unknown>[] = [];
  for (; !stop.aborted; await sleep(EVERY_MS)) sent.push(send(sent.length));
  await Promise.all(sent);
}

export interface Channel {
  post: ReturnType<typeof openPoster>;
  deliver: ReturnType<typeof openRetrier>;
}

/** A sender that retries each delivery until it is acknowledged. */
export abstract class RetryingSender {
  /** What it sends, for a finding. */
  protected abstract readonly events: string;
  protected readonly report: Report;
  readonly #rig: Rig;
  #sending: Promise<void> = Promise.resolve();

  constructor(rig: Rig, report: Report) {
    this.#rig = rig;
    this.report = report;
  }

  /** Returns the function for `sendSteadily`. */
  protected abstract open(seed: number, channel: Channel): (number: number) => Promise<unknown>;

  start(seed: number, ingests: Member[], stop: AbortSignal): void {
    const post = openPoster(this.#rig, ingests);
    this.#sending = sendSteadily(stop, this.open(seed, { post, deliver: openRetrier(this.#rig, post, this.report) }));
  }

  /** Resolves once every delivery has been acknowledged, or reports that it is stuck. */
  async finished(): Promise<void> {
    const hasEnded = await within(
      FINISH_DEADLINE_MS,
      this.#sending.then(() => true),
    );
    if (!hasEnded) this.report("stuck", `some ${this.events} were never acknowledged`);
  }
}

/** Reports each name that did not have exactly one effect. A name is a key, after its tenant and a slash if it has one. */
export async function verifyOneEffectEach(sql: Sql, handler: string, names: readonly string[], report: Report) {
  const rows = await sql`
    select concat_ws('/', tenant, key) as name, count(*)::int from effects where handler = ${handler} group by 1`;
  const counts = new Map<string, number>(rows.map(({ name, count }) => [name, count]));
  for (const name of names) {
    const count = counts.get(name) ?? 0;
    if (count !== 1) report(count === 0 ? "lost" : "doubled", `${handler} took effect ${count} times for ${name}`);
    counts.delete(name);
  }
  for (const name of counts.keys()) report("wrong", `${handler} took effect for ${name}, which was never sent`);
}
