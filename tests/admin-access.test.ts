import { expect, test } from "vitest";
import { KYC } from "./support/kyc.ts";
import { BACKENDS, createStack } from "./support/stack.ts";

test.each(BACKENDS)("Bull Board needs the token, on the %s queue", async (backend) => {
  const stack = await createStack({ config: `${KYC} export default defineConfig({ sources: [kyc] });`, backend });
  const admin = await stack.admin();
  expect((await fetch(`${admin.url}/queues/api/queues`)).status).toBe(401);
  const { queues } = await (await admin.request("/queues/api/queues")).json();
  expect(queues.map(({ name }) => name)).toEqual(["events-kyc"]);
  expect(await (await admin.request("/queues")).text()).not.toContain("https:");
  expect(await admin.kill()).toBe(0);
});
