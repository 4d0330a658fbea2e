import { signDelivery } from "hookwell/testing";
import { expect, test } from "vitest";
import { KYC, kyc, plainEvent } from "./support/kyc.ts";
import { metric, openSocket } from "./support/raw-http.ts";
import { createStack } from "./support/stack.ts";

// One test, so that its three waits overlap. The idle time is the input here, not a guess at when work is done.
test("slow senders get 408, while a keep-alive socket that is idle for 65 s stays open", async () => {
  const stack = await createStack({ config: `${KYC} export default defineConfig({ sources: [kyc] });` });
  const ingest = await stack.ingest();
  const [idle, slowHead, slowBody] = await Promise.all([1, 2, 3].map(() => openSocket(ingest.url)));
  async function deliverOnIdle(id) {
    const delivery = signDelivery(kyc, plainEvent("t", id));
    idle.received = "";
    idle.head(delivery, { "content-length": delivery.body.length });
    await idle.write(delivery.body);
    await expect.poll(() => idle.received).toMatch(/^HTTP\/1.1 200.*accepted/s);
  }

  await deliverOnIdle("first");
  const idleFor65s = new Promise((resolve) => idle.socket.setTimeout(65_000, resolve));
  await slowHead.write("POST /webhooks/kyc HTTP/1.1\r\n");
  slowBody.head(signDelivery(kyc), { "content-length": 1_000_000 });
  const drip = setInterval(() => slowBody.write("x"), 700);
  await Promise.all([slowHead.closed, slowBody.closed]).finally(() => clearInterval(drip));
  expect([slowHead.received, slowBody.received]).toEqual(Array(2).fill(expect.stringMatching(/^HTTP\/1.1 408/)));
  await expect.poll(() => metric(ingest, "hookwell_body_bytes_in_flight")).toBe(0);

  await Promise.race([idleFor65s, idle.closed]);
  expect(idle.socket.closed).toBe(false);
  await deliverOnIdle("second");
});
