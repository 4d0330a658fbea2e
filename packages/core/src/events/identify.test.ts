import { expect, test } from "vitest";
import { defineProvider, hmac, identifyDelivery, MIB } from "../index.ts";

const source = defineProvider({
  name: "enveloping",
  signature: hmac({ algorithm: "sha256", encoding: "hex", header: "x-signature" }),
  split: ({ payload }) => payload.items.map((item) => ({ ...payload, items: [item] })),
})("enveloping", { secrets: "s" });

function identify(items) {
  const body = Buffer.from(JSON.stringify({ envelope: "x".repeat(MIB), items: Array(items).fill(0) }));
  return identifyDelivery(source, { method: "POST", query: "", headers: {}, body }, "s");
}

test("a batch is refused once the copies of its envelope pass the limit", () => {
  expect(identify(3).events).toHaveLength(3);
  expect(identify(10_000)).toMatchObject({ code: "body_too_large", detail: expect.stringContaining("bytes") });
});
