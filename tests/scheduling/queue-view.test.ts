import { describe, expect, test } from "vitest";
import { fixture } from "../harness/fixture.ts";
import { effectKeys, openGate, runsOf } from "../harness/gates.ts";
import { createEffects, kyc, plainEvent } from "../harness/kyc.ts";
import { apiOf } from "../harness/operator.ts";
import { BACKENDS, createStack, until } from "../harness/stack.ts";

const KEYS = Array.from({ length: 40 }, (_, n) => `e${String(n).padStart(2, "0")}`);

const config = fixture("scheduling/queue-view");

describe.each(BACKENDS)("on the %s queue", (backend) => {
  test("Bull Board shows a backlog, a slow run, a retry and a dead run, with few jobs", async () => {
    const stack = await createStack({ config, backend });
    await createEffects(stack.sql);
    const [ingest, admin] = await Promise.all([stack.ingest(), stack.admin(), stack.worker(["--only", "other"])]);
    async function board(status) {
      const response = await admin.request(`/queues/api/queues?activeQueue=handler-h&status=${status}&jobsPerPage=100`);
      return (await response.json()).queues.find(({ name }) => name === "handler-h");
    }
    const jobs = async (status) => (await board(status)).jobs;

    // One dispatch for each event, while no worker serves the handler.
    for (const [index, key] of KEYS.entries()) {
      await ingest.deliver(kyc, plainEvent("a", key));
      await until(async () => (await runsOf(stack, "h")).length > index);
    }
    const ids = Object.fromEntries(await stack.sql`select key, id from hookwell.events`.values());
    const waiting = await board("waiting");
    expect(waiting.description).toMatch(/^Runs: 40 waiting, 0 running.*capped/);
    expect(waiting.displayName).toBe("handler-h (40 waiting)");
    expect(waiting.counts.waiting).toBeLessThanOrEqual(20);
    expect(waiting.jobs.flatMap((job) => job.data.eventIds)).toContain(ids.e00);

    await stack.worker();
    await expect.poll(() => effectKeys(stack)).toEqual(KEYS.filter((key) => !["e10", "e11", "e12"].includes(key)));
    await expect.poll(() => jobs("active")).toMatchObject([{ progress: { claimed: [{ eventId: ids.e12 }] } }]);
    await expect.poll(() => jobs("delayed")).toMatchObject([{ data: { eventIds: [ids.e10] } }]);
    const failed = {
      failedReason: expect.stringContaining("PermanentError"),
      externalUrl: { href: `../events/${ids.e11}` },
    };
    await expect.poll(() => jobs("failed")).toMatchObject([failed]);
    expect(JSON.stringify(await jobs("failed"))).not.toContain("MARKER");
    expect((await runsOf(stack, "h")).map((run) => run.attempts)).toEqual(KEYS.map(() => 1));

    openGate(stack, "slow");
    await apiOf(admin).change("/replay", { handler: "h", state: "dead" });
    // The run is due, so it is no longer delayed, although it cannot start.
    await expect.poll(() => effectKeys(stack)).toContain("e11");
    await apiOf(admin).change("/handlers/pause", { handler: "h" });
    await apiOf(admin).change("/retry", { handler: "h" });
    await expect.poll(() => jobs("delayed")).toEqual([]);
    await apiOf(admin).change("/handlers/resume", { handler: "h" });
    await expect.poll(() => jobs("delayed")).toMatchObject([{ data: { eventIds: [ids.e10] } }]);
    await apiOf(admin).change("/cancel", { handler: "h", key: "e10" });
    await stack.drained();
    await expect
      .poll(() => board("waiting"))
      .toMatchObject({ counts: { waiting: 0, active: 0, delayed: 0, failed: 0 } });
  });
});
