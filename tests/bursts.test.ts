import { describe, expect, test } from "vitest";
import { effectKeys, GATES, notes, openGate, runsOf } from "./support/gates.ts";
import { createEffects, KYC, kyc, plainEvent } from "./support/kyc.ts";
import { BACKENDS, createStack, until } from "./support/stack.ts";

const KEYS = Array.from({ length: 80 }, (_, n) => `e${String(n).padStart(2, "0")}`);

const config = `${KYC}${GATES}
const limit = process.env.LIMITED ? { rateLimit: { max: 5, perMs: 3_600_000 } } : {};
export default defineConfig({ sources: [kyc], handlers: [
  kyc.onEvery("*", { name: "burst", concurrency: 2, retry: { delayMs: 3_600_000 }, ...limit, async run(run) {
    const { fate } = run.event.payload.data;
    note({ key: run.event.key });
    if (fate === "retry") throw new Error("later");
    if (fate === "dead") throw new PermanentError("never");
    if (fate === "slow") await gate("slow");
    await effect(run);
  } }),
  kyc.onEvery("never", { name: "other", run() {} }),
] });`;

describe.each(BACKENDS)("runs that share jobs, on the %s queue", (backend) => {
  /** Leaves the burst dispatched by a worker that does not serve its handler, so that its jobs can be seen waiting. */
  async function burst(fates = {}) {
    const stack = await createStack({ config, backend });
    await createEffects(stack.sql);
    const [ingest, admin] = await Promise.all([stack.ingest(), stack.admin()]);
    await (await stack.worker()).kill("SIGTERM");
    for (const key of KEYS) await ingest.deliver(kyc, plainEvent("a", key, { fate: fates[key] }));
    const dispatcher = await stack.worker(["--only", "other"]);
    async function jobs(status) {
      const path = `/queues/api/queues?activeQueue=handler-burst&status=${status}&jobsPerPage=100`;
      const { queues } = await (await admin.request(path)).json();
      return queues.find(({ name }) => name === "handler-burst")?.jobs ?? [];
    }
    const runsNamed = async () => (await jobs("waiting")).flatMap(({ data }) => data.runs ?? data);
    await until(async () => (await runsNamed()).length === KEYS.length);
    await dispatcher.kill("SIGTERM");
    expect((await jobs("waiting")).length).toBeLessThan(KEYS.length);
    return { stack, jobs };
  }

  test("a retry shows as a delayed job and a dead run as a failed one, and the rest are done once", async () => {
    const { stack, jobs } = await burst({ e40: "retry", e41: "dead" });
    await stack.worker();
    const rest = KEYS.filter((key) => key !== "e40" && key !== "e41");
    await expect.poll(() => effectKeys(stack)).toEqual(rest);
    const [retried, dead] = await stack.sql`select id from hookwell.events where key in ('e40', 'e41') order by key`;
    await expect.poll(() => jobs("delayed")).toMatchObject([{ data: { eventId: retried.id } }]);
    const failed = { data: { eventId: dead.id }, failedReason: expect.stringContaining("PermanentError") };
    await expect.poll(() => jobs("failed")).toMatchObject([failed]);
    expect((await runsOf(stack, "burst")).map((run) => run.attempts)).toEqual(KEYS.map(() => 1));
  });

  test("a slow run does not hold up the others of its job", async () => {
    const { stack } = await burst({ e40: "slow" });
    await stack.worker();
    await expect.poll(() => effectKeys(stack)).toEqual(KEYS.filter((key) => key !== "e40"));
    openGate(stack, "slow");
    await stack.drained();
    expect(await effectKeys(stack)).toEqual(KEYS);
  });

  test("a rate limit that is deployed after them still counts each run", async () => {
    const { stack, jobs } = await burst();
    await stack.worker([], { LIMITED: "1" });
    await until(async () => (await jobs("completed")).length === 5);
    expect(notes(stack).length).toBeLessThanOrEqual(5);
  });
});
