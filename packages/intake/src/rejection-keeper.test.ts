import { defineProvider, hmac, refuse } from "@hookwell/core";
import { expect, test, vi } from "vitest";
import { RejectionKeeper } from "./rejection-keeper.ts";

const written = vi.hoisted(() => []);
vi.mock("@hookwell/db", () => ({ keepRejections: async (_sql, _keyring, rows) => void written.push(...rows) }));

test("a buffer that one tenant or made-up tenants have filled still has room for another tenant", async () => {
  const signature = hmac({ algorithm: "sha256", encoding: "hex", header: "x-signature" });
  const source = defineProvider({ name: "vendor", signature })("orders", { tenants: { secrets: () => "secret" } });
  const keeper = new RejectionKeeper();
  const keep = (tenant, code) =>
    keeper.keep(source, refuse(code, ""), { tenant, method: "POST", query: "", headers: {}, body: Buffer.alloc(0) }, 0);
  for (let sent = 0; sent < 1000; sent++) keep("noisy", "signature_missing");
  for (let sent = 0; sent < 1000; sent++) keep(`made-up-${sent}`, "unknown_tenant");
  keep("quiet", "signature_missing");
  await keeper.flush(undefined, undefined, { warn() {} });
  expect(written.at(-1).tenant).toBe("quiet");
  expect(written.length).toBeLessThan(120);
});
