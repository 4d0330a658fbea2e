import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { parseDatabaseUrl } from "./url.ts";

const parse = (url: string, env = {}) => parseDatabaseUrl(url, env);
const at = (host: string, port = 5432) => ({ host, port });
const encrypted = { attempts: ["required"], options: { rejectUnauthorized: false } };

describe("a URL in the shape that each of these prints", () => {
  test.each([
    ["psql", "postgresql://u:p@db/app", { addresses: [at("db")], tls: { attempts: ["if-offered", "off"] } }],
    [
      "psql, hosts",
      "postgresql://u@a:1,[::1]:2,c/app?target_session_attrs=any",
      { addresses: [at("a", 1), at("::1", 2), at("c")] },
    ],
    [
      "psql, parameters",
      "postgresql:///app?host=a,b&port=1,2&user=u@x",
      { addresses: [at("a", 1), at("b", 2)], user: "u@x" },
    ],
    [
      "psql, a socket",
      "postgresql://u@%2Fvar%2Frun%2Fpostgresql:5433/app",
      { addresses: [at("/var/run/postgresql", 5433)] },
    ],
    ["Prisma", "postgresql://u:p@db:5432/app?schema=public&connection_limit=5&pool_timeout=2", { schema: "public" }],
    [
      "Neon",
      "postgresql://u:p@ep-a.neon.test/app?sslmode=require&channel_binding=require",
      { tls: encrypted, channelBinding: "require" },
    ],
    [
      "Supabase",
      "postgres://postgres.abc:p@pooler.test:6543/app?pgbouncer=true&supa=base-pooler.x",
      { user: "postgres.abc", allowsPrepared: false },
    ],
    [
      "RDS",
      "postgres://u:a#b?c:d%@db.rds.test:5432/app?sslmode=verify-full",
      { password: "a#b?c:d%", tls: { options: { rejectUnauthorized: true } } },
    ],
    ["Heroku", "postgres://u:p@ec2.test:5432/app?sslmode=no-verify", { tls: encrypted }],
    [
      "Cloud SQL",
      "postgresql://u:p@/app?host=/cloudsql/project:region:db",
      { addresses: [at("/cloudsql/project:region:db")] },
    ],
    ["Azure", "postgres://u@server:p%2F@db.test/app?ssl=true", { user: "u@server", password: "p/" }],
  ])("%s", (_, url, expected) => {
    const parsed = parse(url);
    expect(parsed).toMatchObject({ database: "app", ...expected });
    expect(parsed.settings).toEqual({});
  });
});

test("other parameters are settings for the server", () => {
  const { settings } = parse("postgres://u@db?options=-c+a.b%3D1%20-c%20c.d=2&Work_Mem=8MB&");
  expect(settings).toEqual({ options: "-c a.b=1 -c c.d=2", work_mem: "8MB" });
});

test("the PG variables fill in what the URL leaves out, and only that", () => {
  const env = { PGHOST: "h", PGPORT: "1", PGUSER: "u", PGPASSWORD: "p", PGDATABASE: "d", PGSSLMODE: "require" };
  expect(parse("postgres://", env)).toMatchObject({
    addresses: [at("h", 1)],
    user: "u",
    password: "p",
    database: "d",
    tls: encrypted,
  });
  expect(parse("postgres://a:b@c:2/e?sslmode=disable", env)).toMatchObject({
    addresses: [at("c", 2)],
    user: "a",
    password: "b",
    database: "e",
    tls: { attempts: ["off"] },
  });
});

test.each([
  ["postgres://u:hunter/2@db/app", /percent-encode/],
  ["postgres://u:12/hunter@db/app", /percent-encode/],
  ["postgres://u:12?hunter=2@db/app", /percent-encode/],
  ["postgres://u:a@hunter?b=2@db/app", /percent-encode/],
  ["postgres://u:hunter@db:port/app", /not of the form/],
  ["postgres://u:hunter@db:99999/app", /not of the form/],
  ["postgres://u:hunter@db/app?sslmode", /not of the form/],
  ["postgres://u:hunter@a,b,c/app?port=1,2", /one port for each host/],
  ["postgres://u:hunter@db/app?sslmode=hunter", /sslmode in DATABASE_URL must be one of: disable/],
  ["postgres://u:hunter@db/app?target_session_attrs=standby", /must be one of: any, read-write, primary/],
  ["postgres://u:hunter@db/app?sslrootcert=missing.pem", /missing.pem, which cannot be read/],
])("%s is refused with a remedy, and without its password", (url, remedy) => {
  expect(() => parse(url)).toThrow(remedy);
  expect(() => parse(url)).not.toThrow(/hunter/);
});

test("a service comes after the URL and before the variables", () => {
  const folder = mkdtempSync(join(tmpdir(), "hookwell-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const lines = ["[other]", "dbname=no", "[shop]", "# A comment", "host=h", "port=1", "dbname=shop", "user=s"];
  writeFileSync(
    join(folder, "pg_service.conf"),
    [...lines, "[typo]", "sslmod=require", "[bad]", "hunter"].join("\r\n"),
  );
  const env = { PGSERVICEFILE: join(folder, "none"), PGSYSCONFDIR: folder, PGDATABASE: "d", PGPASSWORD: "p" };
  const expected = { addresses: [at("h", 1)], database: "shop", user: "u", password: "p", settings: {} };
  expect(parse("postgres://u@", { ...env, PGSERVICE: "shop" })).toMatchObject(expected);
  expect(parse("postgres://u@?service=shop", { ...env, PGSERVICE: "other" })).toMatchObject(expected);
  expect(() => parse("postgres://", { ...env, PGSERVICE: "missing" })).toThrow(/^PGSERVICE names a service/);
  expect(() => parse("postgres://?service=typo", env)).toThrow(/^sslmod in the Postgres service file/);
  expect(() => parse("postgres://?service=bad", env)).toThrow(/^Line 12 of \S+ is not of the form/);
});

test.each([
  [{ PGHOSTADDR: "::1" }, { addresses: [{ host: "::1", name: "db" }] }],
  [{ PGREQUIRESSL: "1" }, { tls: encrypted }],
  [{ PGSSLSNI: "0" }, { tls: { sendsName: false } }],
  [{ PGPASSFILE: "/a" }, { passfile: "/a" }],
  [{ PGTZ: "Asia/Tokyo", PGDATESTYLE: "German" }, { settings: { timezone: "Asia/Tokyo", datestyle: "German" } }],
])("%j works as in psql", (env, expected) => {
  expect(parse("postgres://db/app", env)).toMatchObject(expected);
});

test("load_balance_hosts=random starts with any host", () => {
  const first = () => parse("postgres://a,b/app?load_balance_hosts=random").addresses[0].host;
  expect(new Set(Array.from({ length: 100 }, first))).toEqual(new Set(["a", "b"]));
});

test("libpq's parameters that ask for nothing that Hookwell lacks are accepted, and are not sent", () => {
  const query =
    "gssencmode=prefer&krbsrvname=a&gsslib=a&gssdelegation=0&sslcompression=0&sslcertmode=allow&requirepeer=a&" +
    "replication=off&min_protocol_version=3.0&max_protocol_version=latest&keepalives=1&tcp_user_timeout=1";
  expect(parse(`postgres://db/app?${query}`).settings).toEqual({});
});

test("sslmode=disable reads no TLS file, as in psql", () => {
  const url = parse("postgres://db/app?sslmode=disable&sslrootcert=missing.crt", { PGSSLCRL: "missing.crl" });
  expect([url.tls.attempts, url.settings]).toEqual([["off"], {}]);
});

test.each([
  ["gssencmode", "require", "PGGSSENCMODE"],
  ["min_protocol_version", "3.2", "PGMINPROTOCOLVERSION"],
  ["requirepeer", "hunter", "PGREQUIREPEER"],
  ["sslcertmode", "require", "PGSSLCERTMODE"],
  ["require_auth", "gss", "PGREQUIREAUTH"],
  ["require_auth", "md5,!none", "PGREQUIREAUTH"],
  ["hostaddr", "hunter", "PGHOSTADDR"],
  ["sslcrl", "missing.crl", "PGSSLCRL"],
  ["sslcrldir", "missing", "PGSSLCRLDIR"],
  ["ssl_min_protocol_version", "hunter", "PGSSLMINPROTOCOLVERSION"],
  ["replication", "database", undefined],
  ["sslkeylogfile", "hunter", undefined],
  ["scram_client_key", "hunter", undefined],
  ["oauth_client_secret", "hunter", undefined],
])("%s=%s is refused by name", (name, value, variable) => {
  const url = "postgres:///app?host=/run/postgresql";
  expect(() => parse(`${url}&${name}=${value}`)).toThrow(`${name} in DATABASE_URL`);
  expect(() => parse(`${url}&${name}=${value}`)).not.toThrow(/hunter/);
  if (variable) expect(() => parse(url, { [variable]: value })).toThrow(variable);
});
