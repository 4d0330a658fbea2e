import { signDelivery } from "hookwell/testing";
import { expect, test } from "vitest";
import { fixture } from "../harness/fixture.ts";
import { kyc, plainEvent } from "../harness/kyc.ts";
import { metric, openSocket } from "../harness/raw-http.ts";
import { createStack } from "../harness/stack.ts";

// One test, so that its waits overlap.
test("slow senders get 408, while an idle keep-alive socket stays open for longer than a load balancer's", async () => {
  const stack = await createStack({ config: fixture("harness/kyc") });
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
  // Node writes this header from the timeout that it enforces. AWS keeps an idle socket for 60 s, Google Cloud for 600.
  expect(Number(/^keep-alive: timeout=(\d+)/im.exec(idle.received)[1])).toBeGreaterThan(600);
  await slowHead.write("POST /webhooks/kyc HTTP/1.1\r\n");
  slowBody.head(signDelivery(kyc), { "content-length": 1_000_000 });
  const drip = setInterval(() => slowBody.write("x"), 700);
  await Promise.all([slowHead.closed, slowBody.closed]).finally(() => clearInterval(drip));
  expect([slowHead.received, slowBody.received]).toEqual(Array(2).fill(expect.stringMatching(/^HTTP\/1.1 408/)));
  await expect.poll(() => metric(ingest, "hookwell_body_bytes_in_flight")).toBe(0);

  // It has now been idle past the timeouts that ended the other two.
  expect(idle.socket.closed).toBe(false);
  await deliverOnIdle("second");
});
