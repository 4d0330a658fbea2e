import { createRequire } from "node:module";
import { startDeliverySpan } from "@hookwell/service";
import { BasicTracerProvider } from "@opentelemetry/sdk-trace-node";
import { expect, test } from "vitest";

/** The newest API that sdk-node accepts on Node 20, as a copy that shares nothing with Hookwell's. */
function loadOwnCopyOfApi() {
  const require = createRequire(import.meta.url);
  for (const path of Object.keys(require.cache)) if (path.includes("@opentelemetry/api/")) delete require.cache[path];
  return require("otel-api-of-node-20");
}

test("spans reach an SDK that has its own copy of the API, and that starts after Hookwell has loaded", () => {
  expect(startDeliverySpan("kyc").isRecording()).toBe(false);
  loadOwnCopyOfApi().trace.setGlobalTracerProvider(new BasicTracerProvider());
  expect(startDeliverySpan("kyc").isRecording()).toBe(true);
});
