import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { mailland } from "hookwell/providers";
import { Redis } from "ioredis";
import { expect, test } from "vitest";
import { fixture } from "../harness/fixture.ts";
import { openGate } from "../harness/gates.ts";
import { createEffects, kyc, statusUpdate } from "../harness/kyc.ts";
import { apiOf, dumpTables } from "../harness/operator.ts";
import { createStack } from "../harness/stack.ts";

const config = fixture("admin/recovery-from-the-command-line");

test("a bad week is put right from the command line", async () => {
  const stack = await createStack({ config });
  await createEffects(stack.sql);
  const saveMailSecret = (secret) => writeFileSync(join(stack.directory, "mail-secret"), `${secret}\r\n`);
  saveMailSecret("whsec_old");
  const [ingest, , admin] = await Promise.all([stack.ingest(), stack.worker(), stack.admin()]);
  const api = apiOf(admin);
  async function hookwell(line) {
    const { code, stdout, stderr } = await stack.run(line.split(" "), admin.env);
    expect(code, stderr).toBe(0);
    const isChange = /--yes|^(replay|cancel|erase|rejections retry|handlers (pause|resume))/.test(line);
    expect(stderr.startsWith(`Admin: ${admin.env.HOOKWELL_ADMIN_URL} `), line).toBe(isChange);
    return line.includes("--json") ? JSON.parse(stdout) : stdout;
  }
  const effects = async (handler) =>
    (await stack.sql`select key from effects where handler = ${handler} order by key`).map((row) => row.key);
  const update = (who) => statusUpdate(who, "approved", "2026-03-02T09:00:00Z", { id: `evt_${who.length}` });
  const sendMail = (secrets, id) => ingest.deliver(mailland("mail", { secrets }), { id });

  // Monday: a handler has a bug.
  for (const who of ["v1", "v22"]) await ingest.deliver(kyc, update(who));
  await stack.drained();
  const dead = await hookwell("events list --state dead --json");
  expect(dead.items.map((event) => event.key)).toEqual(["evt_3", "evt_2"]);
  expect(await hookwell(`events show ${dead.items[0].id}`)).toMatch(/notify: dead[\s\S]+No template for user_v22/);
  expect(await hookwell("overview")).toMatch(/notify +2 +group \d+ +as in event \d+ +No template for user_v/);
  openGate(stack, "fixed");
  expect(await hookwell("replay --handler notify")).toMatch(/Replay 2 events to notify\.[\s\S]+Add --yes/);
  expect(await api.keys({ state: "dead" })).toHaveLength(2);
  expect(await hookwell("replay --handler notify --yes")).toContain("Queued 2 runs of notify.");
  await stack.drained();
  expect(await effects("notify")).toEqual(["evt_2", "evt_3"]);

  // Tuesday: a handler is paused, and Redis loses everything.
  await hookwell("handlers pause mail-to-app");
  await sendMail("whsec_old", "m1");
  if (stack.redis) {
    const redis = new Redis(stack.redis.url);
    await redis.flushall().finally(() => redis.disconnect());
  }
  await sendMail("whsec_old", "m2");
  // By now the sweep would have come for the runs, had the pause gone with Redis.
  await expect.poll(async () => (await api.get("/handlers"))[0].oldestSeconds).toBeGreaterThan(3);
  expect(await hookwell("handlers list")).toMatch(/mail-to-app +mail +every message\.\* +paused +1 +2 \(/);
  expect(await effects("mail-to-app")).toEqual([]);
  await hookwell("handlers resume mail-to-app");
  await stack.drained();
  expect(await effects("mail-to-app")).toEqual(["m1", "m2"]);

  // Wednesday: MailLand's secret is revoked before we have the new one.
  for (const id of ["m3", "m3", "m4"]) expect((await sendMail("whsec_new", id)).status).toBe(401);
  expect((await sendMail("whsec_forged", "m5")).status).toBe(401);
  await expect.poll(async () => (await api.get("/rejections")).items).toHaveLength(4);
  const { id } = (await hookwell("rejections list --source mail --json")).items.at(-1);
  expect(await hookwell(`rejections explain ${id}`)).toContain("a secret that Hookwell does not have");
  saveMailSecret("whsec_new");
  expect(await api.get(`/rejections/${id}`)).toMatchObject({ cause: "verifies_now" });
  expect(await hookwell("rejections retry --source mail --yes")).toContain("2 accepted, 1 duplicate, 1 refused again");
  await stack.drained();
  expect(await effects("mail-to-app")).toEqual(["m1", "m2", "m3", "m4"]);
  expect(await api.get(`/rejections/${id}`)).toMatchObject({ cause: "recovered" });

  // Thursday: a customer asks to be forgotten. On Friday the vendor sends their event again.
  expect(await hookwell("entities list user_v22")).toMatch(/kyc +verification +v22 +approved/);
  expect(await hookwell("erase --subject user_v22 --json")).toMatchObject({ counts: { events: 1, entities: 1 } });
  expect(await dumpTables(stack.sql)).toContain("user_v22");
  expect(await hookwell("erase --subject user_v22 --yes")).toMatch(
    /Erased 1 event, 1 entity status[\s\S]+change \d+ at/,
  );
  expect((await ingest.deliver(kyc, update("v22"))).body).toEqual({ status: "duplicate" });
  const tables = await dumpTables(stack.sql);
  expect(tables).not.toContain("user_v22");
  expect(tables).toContain("user_v1");
  expect(await hookwell("entities show kyc verification v22")).toMatch(/Status +-\nChanged at +2026-03-02T09:00:00/);

  const audit = await hookwell("audit --json");
  expect(audit.items.map(({ action, state }) => `${action} ${state}`).reverse()).toEqual(
    ["replay", "pause", "resume", "retry", "erase"].map((action) => `${action} done`),
  );
  expect(admin.output).not.toMatch(/user_v|whsec_/);
});
