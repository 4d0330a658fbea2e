import { expect, test } from "vitest";
import { hmac } from "../signature/hmac.ts";
import { defineConfig, loadHandlers } from "./config.ts";
import { defineProvider } from "./define-provider.ts";
import { env } from "./secret.ts";

const scheme = { algorithm: "sha256", encoding: "hex", header: "x-signature" };
const acme = defineProvider({ name: "acme", signature: hmac(scheme), entityKinds: ["order"], entity: () => undefined });
const plain = defineProvider({ name: "plain", signature: hmac(scheme) });
const secrets = env("SECRET");
const shop = acme("shop", { secrets });
const run = () => {};
const handler = shop.onEvery("*", { name: "h", run });

test("the defaults are the documented ones", () => {
  expect(defineConfig({ sources: [shop] })).toMatchObject({
    ...{ handlers: [], leaseMs: 30_000, shutdownMs: 25_000, poolSize: 10 },
    retention: { bodyDays: 30, keyDays: 90 },
  });
  expect(shop.options).toMatchObject({ toleranceSeconds: 300, maxBodyBytes: 10 * 1024 * 1024 });
  expect(handler).toMatchObject({
    ...{ concurrency: 10, timeoutMs: 30_000 },
    retry: { attempts: 15, delayMs: 5000, maxDelayMs: 21_600_000 },
  });
});

test("lazy handlers may come from a CommonJS module", async () => {
  const handlers = async () => ({ default: { default: [handler] } });
  expect(await loadHandlers(defineConfig({ sources: [shop], handlers }))).toEqual([handler]);
});

test.each([
  [() => defineConfig({ sources: [shop], leaseMS: 5 }), /Config: leaseMS is not an option\. .* leaseMs/],
  [() => defineConfig({ sources: [] }), /sources must hold at least one source/],
  [() => defineConfig({ sources: [shop, shop] }), /sources has the name "shop" twice/],
  [() => defineConfig({ sources: [shop], handlers: [handler, handler] }), /handlers has the name "h" twice/],
  [() => defineConfig({ sources: [plain("other", { secrets })], handlers: [handler] }), /sources lacks "shop"/],
  [() => defineConfig({ sources: [shop], retention: { keyDays: 7 } }), /retention.keyDays \(7\) must be at least/],
  [() => defineConfig({ sources: [shop], poolSize: 0 }), /poolSize must be at least 1/],
  [() => acme("shop", { secret: "hunter2" }), /Source "shop": secrets must be env.*\n.*secret is not an option/],
  [() => acme("shop", { secrets, toleranceSeconds: "300" }), /toleranceSeconds must be of type number/],
  [() => acme("a/b", { secrets }), /name must be 1 to 64 letters/],
  [() => acme("shop"), /an options object is required/],
  [() => shop.onEvery("a.*.b", { name: "h", run }), /Handler "h": patterns\[0\] must be a type, a prefix/],
  [() => shop.onEvery("*", { name: "h" }), /Handler "h": run must be a function/],
  [() => shop.onEvery("*", { name: "h", run, retry: { attempt: 3 } }), /retry.attempt is not an option/],
  [() => shop.onLatest("ordr", { name: "h", run }), /onLatest\("ordr"\) would never run.* only "order"/],
  [() => plain("p", { secrets }).onLatest("order", { name: "h", run }), /produces no entities/],
  [() => hmac({ ...scheme, signedContent: "{url}" }), /lacks \{body\}/],
  [() => hmac({ ...scheme, timestamp: { header: "t", format: "seconds" } }), /go together/],
])("mistake %# names the field and the remedy", (make, sentence) => {
  expect(make).toThrow(sentence);
  expect(make).not.toThrow(/hunter2/);
});

test("a source's own entity function allows any kind", () => {
  expect(plain("p", { secrets, entity: run }).onLatest("x", { name: "h", run }).subscription.entityKind).toBe("x");
});

test("lazy handlers are checked when they load", async () => {
  const loading = (module) => loadHandlers(defineConfig({ sources: [shop], handlers: async () => module }));
  expect(await loading({ default: [handler] })).toEqual([handler]);
  await expect(loading({ handlers: [handler] })).rejects.toThrow(/export default/);
  await expect(loading({ default: [handler, handler] })).rejects.toThrow(/twice/);
});
