import { expect, test } from "vitest";
import { fixture } from "../harness/fixture.ts";
import { kyc, statusUpdate } from "../harness/kyc.ts";
import { startMockServer } from "../harness/mock-server.ts";
import { createStack } from "../harness/stack.ts";

test("a server's Retry-After only lengthens the backoff, while a handler's own delay replaces it", async () => {
  const server = await startMockServer(({ url }) => ({
    status: 503,
    headers: { "retry-after": url === "/long" ? "7200" : "0" },
  }));
  const config = fixture("platforms/retry-after");
  const stack = await createStack({ config, env: { SERVER_URL: server.url }, backend: "postgres" });
  const [ingest, worker] = await Promise.all([stack.ingest(), stack.worker()]);
  await ingest.deliver(kyc, statusUpdate("v1", "approved", 100));
  const retries = () =>
    worker.logs.filter(({ msg }) => msg === "run retry").map((line) => [line.handler, line.retryInMs]);
  await expect
    .poll(() => Object.fromEntries(retries()))
    .toEqual({ zero: 60_000, long: 7_200_000, fetch: 60_000, own: 30_000 });
});
