import { expect, test } from "vitest";
import { hmac } from "../signature/hmac.ts";
import { defineProvider } from "./define-provider.ts";
import { isTenantId, readTenant } from "./tenants.ts";

const vendor = defineProvider({
  name: "vendor",
  signature: hmac({ algorithm: "sha256", encoding: "hex", header: "x-signature" }),
});
const secrets = () => "secret";
const from = ({ payload }) => payload.account;

test.each([
  [{ secrets: "shared", tenants: { secrets } }, "secrets cannot go with tenants.secrets"],
  [{ tenants: { from } }, "secrets must be"],
  [{ tenants: { secrets, from } }, "tenants has both"],
  [{ secrets: "shared", tenants: {} }, "tenants needs secrets"],
  [{ tenants: { secrets: ["a"] } }, "tenants.secrets must be a function"],
  [{ tenants: { secrets, cacheMS: 1 } }, "tenants.cacheMS is not an option"],
  [{ secrets: "shared", tenants: { from, cacheMs: 1 } }, "tenants.cacheMs has no use"],
  [{ tenants: { secrets, api: secrets } }, "tenants.api has no use"],
  [{ secrets: "shared", publicUrl: "https://example.com/{tenant}" }, "publicUrl contains {tenant}"],
])("a mistake in the tenants option is named: %#", (options, message) => {
  expect(() => vendor("orders", options)).toThrow(message);
});

test("tenants with their own secrets do not get the source's API key", () => {
  const fetchCurrent = { request: () => ({ url: "https://vendor.example", headers: {} }), status: () => "paid" };
  const withApi = defineProvider({
    name: "vendor",
    signature: vendor("orders", { secrets: "s" }).scheme,
    fetchCurrent,
  });
  const api = { key: "the-operators-key" };
  expect(() => withApi("orders", { api, tenants: { secrets } })).toThrow("api needs tenants.api");
  expect(() => withApi("orders", { api, tenants: { secrets, api: () => api } })).not.toThrow();
});

test("ids that apps and vendors use are valid, and others are not", () => {
  const valid = [
    "42",
    "acct_1Nv0",
    "my-shop.myshopify.com",
    "auth0|5f7c",
    "a@example.com",
    "__proto__",
    "x".repeat(255),
  ];
  const invalid = ["", ".", "..", "a/b", "a b", "a\n", "a\0", "<b>", "a%2Fb", "café", "x".repeat(256)];
  expect([...valid, ...invalid].filter(isTenantId)).toEqual(valid);
});

test("`from` gives no tenant if it throws or finds none, and keeps unusual ids apart", () => {
  const source = vendor("orders", { secrets: "shared", tenants: { from } });
  const read = (payload) => readTenant(source, { payload, body: Buffer.alloc(0), headers: {} });
  expect([{ account: "acct_1" }, { account: 7 }, {}, undefined].map(read)).toEqual([
    "acct_1",
    "7",
    undefined,
    undefined,
  ]);
  const unusual = ["a b", "a\0b", "x".repeat(5000)].map((account) => read({ account }));
  expect(new Set(unusual.filter(isTenantId)).size).toBe(3);
});
