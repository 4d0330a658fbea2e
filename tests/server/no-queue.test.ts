import { expect, test } from "vitest";
import { fixture } from "../harness/fixture.ts";
import { kyc, plainEvent } from "../harness/kyc.ts";
import { createStack } from "../harness/stack.ts";

test("with no queue, a worker finds its work by polling, and admin says that there is none", async () => {
  const stack = await createStack({ config: fixture("server/no-queue"), backend: "none" });
  const [ingest, admin] = await Promise.all([stack.ingest(), stack.admin(), stack.worker()]);
  expect((await ingest.deliver(kyc, plainEvent("ping", "1"))).status).toBe(200);
  await stack.drained();

  const board = await admin.request("/queues");
  expect([board.status, (await board.json()).detail]).toEqual([404, expect.stringContaining("There is no queue")]);
  expect(await (await admin.request("/")).text()).not.toContain("Bull Board");
  expect((await stack.run(["replay", "--handler", "nothing", "--state", "done", "--yes"], admin.env)).code).toBe(0);
  await stack.drained();
});
