import { defineProvider, hmac, MIB, refuse } from "@hookwell/core";
import { beforeEach, expect, test, vi } from "vitest";
import { RejectionKeeper } from "./rejection-keeper.ts";

const db = vi.hoisted(() => ({ written: [], notKept: 0, isDown: false }));
vi.mock("@hookwell/db", async (original) => ({
  ...(await original()),
  async keepRejections(_sql, _keyring, rows) {
    if (db.isDown) throw new Error("down");
    db.written.push(...rows);
  },
  async countNotKept(_sql, groups) {
    if (db.isDown) throw new Error("down");
    for (const { deliveries } of groups) db.notKept += deliveries;
  },
}));

const signature = hmac({ algorithm: "sha256", encoding: "hex", header: "x-signature" });
const vendor = defineProvider({ name: "vendor", signature });
const LARGE = Buffer.alloc(MIB - 2);

let keeper;
beforeEach(() => {
  keeper = new RejectionKeeper();
  Object.assign(db, { written: [], notKept: 0, isDown: false });
});

function keep(times, { name = "orders", tenant = "", code = "signature_mismatch", body = LARGE } = {}) {
  const source = vendor(name, { tenants: { secrets: () => "secret" } });
  for (let sent = 0; sent < times; sent++)
    keeper.keep(source, refuse(code, ""), { tenant, method: "POST", query: "", headers: {}, body }, 0);
}

const flush = () => keeper.flush(undefined, undefined, { warn() {} });

test("a buffer that one tenant or made-up tenants have filled still has room for another tenant", async () => {
  const junk = { code: "signature_missing", body: Buffer.alloc(0) };
  keep(2000, { ...junk, tenant: "noisy" });
  for (let sent = 0; sent < 1000; sent++) keep(1, { code: "unknown_tenant", tenant: `made-up-${sent}` });
  keep(1, { ...junk, tenant: "quiet" });
  await flush();
  expect(db.written.at(-1).tenant).toBe("quiet");
  expect(db.written.length).toBeLessThan(1020);
  expect(db.written.length + db.notKept).toBe(3001);
});

test("a burst is kept up to the caps, and a flood that goes on gets only one write's room for each flush", async () => {
  keep(100);
  await flush();
  expect([db.written.length, db.notKept]).toEqual([64, 36]);
  keep(100);
  await flush();
  expect([db.written.length, db.notKept]).toEqual([68, 132]);
});

test("floods of many sources hold bounded memory while Postgres is down, and each delivery is then written or counted once", async () => {
  db.isDown = true;
  for (let round = 0; round < 10; round++) {
    for (const name of ["a", "b", "c", "d"]) keep(50, { name });
    await expect(flush()).rejects.toThrow("down");
  }
  db.isDown = false;
  await Promise.all([flush(), flush()]);
  expect(db.written.length).toBeLessThanOrEqual(96);
  expect(db.written.length + db.notKept).toBe(2000);
  expect(new Set(db.written.map(({ source }) => source)).size).toBe(4);
});
