import { createHmac } from "node:crypto";
import { gzipSync } from "node:zlib";
import { mailland } from "hookwell/providers";
import { signDelivery } from "hookwell/testing";
import { Redis } from "ioredis";
import { afterAll, beforeAll, expect, test } from "vitest";
import { fixture } from "../harness/fixture.ts";
import { kyc } from "../harness/kyc.ts";
import { apiOf } from "../harness/operator.ts";
import { createStack, until } from "../harness/stack.ts";
import { sms } from "./rejection-causes.config.ts";

const SECRETS = {
  MAIL_SECRET: "whsec_c2VjcmV0LWtleS1ieXRlcw==",
  SPACED_SECRET: "spaced-secret ",
  HIDDEN_SECRET: "hidden",
};

const config = fixture("doctor/rejection-causes");

const BODY = '{"event":"message.delivered","event_id":"é1","amount":1.10}';
const signed = (draft = {}, name = "mail", secrets = SECRETS.MAIL_SECRET) =>
  signDelivery(mailland(name, { secrets }), { body: BODY, ...draft });

function signedByHand(key, time = Math.floor(Date.now() / 1000)) {
  const mac = createHmac("sha256", key).update(`${time}.${BODY}`).digest("hex");
  return { ...signed(), headers: { "x-mlnd-signature": `t=${time},v1=${mac}` } };
}

const hourAway = (sign) => new Date(Date.now() + sign * 3_600_000);

const CASES = [
  [
    "clock_skew",
    "60 minutes before it arrived, by ingest's clock. The signature itself is right",
    () => signed({ at: hourAway(-1) }),
  ],
  [
    "clock_skew",
    "after it arrived, by ingest's clock. The signature matches no",
    () => signed({ at: hourAway(1), secrets: "x" }),
  ],
  ["timestamp_unit", "is in milliseconds", () => signedByHand(SECRETS.MAIL_SECRET, Date.now())],
  ["secret_white_space", "SPACED_SECRET without the white space", () => signed({}, "spaced", "spaced-secret")],
  ["secret_white_space", "MAIL_SECRET with a line feed", () => signedByHand(`${SECRETS.MAIL_SECRET}\n`)],
  ["secret_encoding", "without its prefix and decoded from base64", () => signedByHand("secret-key-bytes")],
  ["other_source", 'a secret of the source "kyc"', () => signed({ secrets: "kyc-secret" })],
  ["other_source", 'source "kyc"', () => ({ ...signDelivery(kyc), path: "/webhooks/mail" })],
  ["body_reserialised", "with no spaces", () => ({ ...signed(), body: BODY.replaceAll(",", ",\n  ") })],
  ["body_reserialised", "\\u escapes", () => ({ ...signed({ body: BODY.replace("é", "\\u00e9") }), body: BODY })],
  ["body_reserialised", "final line feed", () => ({ ...signed({ body: `${BODY}\n` }), body: BODY })],
  ["body_compressed", "before it was compressed", () => ({ ...signed(), body: gzipSync(BODY) })],
  ["body_compressed", "undone on the way", () => ({ ...signed({ body: gzipSync(BODY) }), body: BODY })],
  [
    "public_url",
    "the URL https://hooks.example/webhooks/sms/,",
    () =>
      signDelivery(sms("sms", { secrets: "sms-secret", publicUrl: "https://hooks.example/webhooks/sms/" }), {
        query: "?a=1",
      }),
  ],
  ["credentials", "Basic", () => signed({}, "guarded", "guarded-secret")],
  ["not_signed", "header is missing", () => ({ ...signed(), headers: {} })],
  ["too_large", "over 1000 bytes", () => signed({ body: "x".repeat(1001) })],
  ["unknown", "a secret that Hookwell does not have", () => signed({ secrets: "forged" })],
  ["unknown", "Admin lacks a secret", () => signed({}, "hidden", "forged")],
].map(([cause, words, make], index) => ({ cause, words, make, index }));

let stack, admin, api, stop, rejections;
afterAll(() => stop?.());
beforeAll(async () => {
  stack = await createStack({ config, env: SECRETS, cleanUp: (end) => (stop = end) });
  const [ingest] = await Promise.all([
    stack.ingest(),
    stack.admin([], { HIDDEN_SECRET: "" }).then((one) => (admin = one)),
  ]);
  api = apiOf(admin);
  for (const { make, index } of CASES) {
    const delivery = make();
    expect(
      (await ingest.post({ ...delivery, headers: { ...delivery.headers, "x-case": index } })).status,
    ).toBeGreaterThan(400);
  }
  rejections = await until(async () => {
    const rows = await stack.sql`select id from hookwell_private.rejections order by (headers::json ->> 'x-case')::int`;
    return rows.length === CASES.length && rows;
  });
});

test.each(CASES)("$cause: $words", async ({ cause, words, index }) => {
  const explained = await api.get(`/rejections/${rejections[index].id}`);
  expect(explained.cause).toBe(cause);
  expect(`${explained.explanation} ${explained.unchecked}`).toContain(words);
  const shown = JSON.stringify(explained);
  expect(shown).not.toMatch(/[0-9a-f]{64}/);
  for (const secret of ["c2VjcmV0", "-secret", "secret-key"]) expect(shown).not.toContain(secret);
});

test("doctor gives a remedy for each finding", async () => {
  await stack.sql`insert into hookwell_private.handlers (name, source, patterns) values ('orphan', 'kyc', '{*}')`;
  const { code, stdout } = await stack.run(["doctor", "--json"], admin.env);
  const findings = JSON.parse(stdout);
  const found = (check, level, detail, remedy) =>
    expect(findings).toContainEqual(
      expect.objectContaining({
        check,
        level,
        detail: expect.stringContaining(detail),
        remedy: remedy ? expect.stringContaining(remedy) : null,
      }),
    );
  expect(code).toBe(1);
  found("migrations", "ok", "up to date");
  found("clock", "ok", "agree");
  found("clock", "warning", "timestamp_outside_window", "rejections explain");
  found("secrets", "warning", "SPACED_SECRET", "Remove");
  found("secrets", "warning", "HIDDEN_SECRET", "Ingest cannot start");
  found("workers", "problem", "No worker is live", "hookwell worker");
  found("handlers", "problem", "No worker serves orphan", "Start `hookwell worker`");
});

test("doctor still helps with no admin, and with no Postgres", async () => {
  const { sql, redis } = stack;
  await sql`alter database ${sql(sql.options.database)} set synchronous_commit = off`;
  if (redis) {
    const client = new Redis(redis.url);
    await client.config("SET", "maxmemory-policy", "allkeys-lru").finally(() => client.disconnect());
  }
  await admin.kill();
  const [alone, lost] = await Promise.all([
    stack.run(["doctor"], admin.env),
    stack.run(["doctor"], { ...admin.env, DATABASE_URL: admin.url.replace("http://", "postgres://user:hunter2@") }),
  ]);
  expect(alone.stdout).toMatch(/problem +admin +Admin did not answer/);
  expect(alone.stdout).toMatch(/problem +durability +synchronous_commit is off.+\n +Set synchronous_commit = on/);
  if (redis) expect(alone.stdout).toMatch(/allkeys-lru.+\n +Set maxmemory-policy to noeviction/);
  expect(lost.stdout).toMatch(/problem +postgres .+ECONNREFUSED.+\n +Start it/);
  expect(lost.output).not.toContain("hunter2");
  expect([alone.code, lost.code]).toEqual([1, 1]);
});
