import { createHmac } from "node:crypto";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { announceDev } from "../../apps/local/src/dev/running-dev.ts";
import { refusingOrigin, startMockServer } from "../harness/mock-server.ts";
import { spawnHookwell } from "../harness/process.ts";
import { scratchFolder } from "../harness/scratch.ts";

const directory = scratchFolder();
const configFile = join(directory, "hookwell.config.mjs");
writeFileSync(
  configFile,
  `import { env } from "hookwell";
  import { mailland, toden } from "hookwell/providers";
  export default { sources: [toden("kyc", { secrets: "kyc-secret" }), mailland("mail", { secrets: env("UNSET") })] };`,
);
afterAll(() => rmSync(directory, { recursive: true }));

async function send(args, { stdin, ...options } = {}) {
  const running = spawnHookwell(["send", ...args], { cwd: directory, input: stdin, ...options });
  return Object.assign(running, { code: await running.exited });
}

const accepting = () => startMockServer(() => ({ status: 200, body: '{"status":"accepted"}' }));

function expectSigned({ headers, body }, header, secret) {
  const time = /^t=(\d+),/.exec(headers[header])[1];
  expect(headers[header]).toBe(
    `t=${time},v1=${createHmac("sha256", secret).update(`${time}.`).update(body).digest("hex")}`,
  );
}

test("a sample goes to the source's path of an origin, with the id and type asked for", async () => {
  const { url, requests } = await accepting();
  const sent = await send(["kyc", "--url", `${url}/`, "--id", "evt_7", "--type", "verification.completed"]);
  expect(sent).toMatchObject({ code: 0, stdout: '200 {"status":"accepted"}\n' });
  expect(sent.stderr).toMatch(/^Receiver: http:\/\/127.0.0.1:\d+\n$/);
  expect(requests[0].url).toBe("/webhooks/kyc");
  expect(JSON.parse(requests[0].body)).toMatchObject({ id: "evt_7", event: "verification.completed" });
  expectSigned(requests[0], "x-myaza-signature-v2", "kyc-secret");
});

test("a file or standard input is sent byte for byte, to a full URL as it is", async () => {
  const { url, requests } = await accepting();
  const bytes = Buffer.concat([Buffer.from('\uFEFF{ "n": 1.0,\r\n"s": "'), Buffer.from([0xe9]), Buffer.from('"}\n')]);
  writeFileSync(join(directory, "body.json"), bytes);
  await send(["kyc", "--url", `${url}/hooks?b=x+y`, "--file", "body.json", "--id", "evt_8"]);
  await send(["kyc", "--url", `${url}/.`, "--file", "-"], { stdin: bytes, fresh: true });
  expect(requests).toMatchObject([
    { url: "/hooks?b=x+y", body: bytes, headers: { "x-myaza-event-id": "evt_8" } },
    { url: "/", body: bytes },
  ]);
  expectSigned(requests[0], "x-myaza-signature-v2", "kyc-secret");
});

test("a capture's body is sent with its headers and a new signature, and a flag replaces one of them", async () => {
  const { url, requests } = await accepting();
  const headers = { "X-Myaza-Event-Id": "evt_1", "X-Myaza-Event": "a.b", "X-Myaza-Signature-V2": "t=1,v1=00" };
  const stdin = JSON.stringify({ headers: { ...headers, "Content-Length": "1" }, body: "{ }" });
  const sent = await send(["kyc", "--url", url, "--file", "-", "--type", "c.d"], { stdin });
  expect(sent).toMatchObject({ code: 0, stderr: expect.stringMatching(/as a capture.*key evt_1, type c.d/s) });
  expect(String(requests[0].body)).toBe("{ }");
  expectSigned(requests[0], "x-myaza-signature-v2", "kyc-secret");
});

test("--header adds or replaces a header, in any letter case, and is refused where it can have no effect", async () => {
  const { url, requests } = await accepting();
  const withHeaders = (headers, ...more) =>
    send(["kyc", "--url", url, ...headers.flatMap((one) => ["--header", one]), ...more]);
  const sent = await withHeaders(["X-Myaza-Event-ID:evt_9", " X-Note : a: b \r", "x-note: c", "constructor: d"]);
  expect(sent.code).toBe(0);
  expect(requests[0].headers).toMatchObject({ "x-myaza-event-id": "evt_9", "x-note": "a: b, c", constructor: "d" });
  expectSigned(requests[0], "x-myaza-signature-v2", "kyc-secret");

  const refused = await Promise.all([
    withHeaders(["X-Note=a"]),
    withHeaders(["X-Note: a\nX-Other: b"]),
    withHeaders(["Content-Length: 1"]),
    withHeaders(["X-Myaza-Signature-V2: t=1"]),
    withHeaders(["X-Myaza-Event-Id: a"], "--id", "b"),
  ]);
  const causes = ['"Name: value"', "printable ASCII", "from the URL and the body", "is signed", "--header sets it too"];
  expect(refused).toMatchObject(causes.map((cause) => ({ code: 2, stderr: expect.stringContaining(cause) })));
  expect(requests).toHaveLength(1);
});

const update = '{"verificationId":"v1","status":"approved","changedAt":"2026-01-01T12:00+01:00"}';

test.each([
  [update, /^Read as key k, type verification.status_updated, verification v1: approved at 2026-01-01T11:00:00/],
  [update.replace("2026-01-01T12:00+01:00", "soon"), /^Read as key k, .*, unordered \(time_/],
  [update.replace("}", ",}"), /^Warning: the body is not valid JSON/],
  [Buffer.from(`\uFEFF${update}`, "utf16le"), /^Warning: the body is not UTF-8/],
  ["", /^Warning: the body is empty/],
])("it says how a body of the user's is read, and sends it all the same (%#)", async (stdin, note) => {
  const { url, requests } = await accepting();
  const sent = await send(["kyc", "--url", url, "--file", "-", "--id", "k"], { stdin });
  expect(sent).toMatchObject({ code: 0, stdout: '200 {"status":"accepted"}\n', stderr: expect.stringMatching(note) });
  expect(requests).toMatchObject([{ body: Buffer.from(stdin) }]);
});

test("it finds a running dev and its config, and takes a secret from the environment", async () => {
  const { url, requests } = await accepting();
  const cwd = join(directory, "no-config");
  mkdirSync(cwd);
  announceDev({ ingestUrl: url, adminUrl: url, adminToken: "token", configFile }, cwd);
  expect(await send(["mail"], { cwd, env: { HOOKWELL_SIGNING_SECRET: "given" } })).toMatchObject({ code: 0 });
  expectSigned(requests[0], "x-mlnd-signature", "given");
});

test("a redirect is not followed, fails, and cannot write to the terminal", async () => {
  const reply = { status: 307, headers: { location: "/elsewhere" }, body: "\x1b[2Jmoved" };
  const { url, requests } = await startMockServer(() => reply);
  const sent = await send(["kyc", "--url", url]);
  expect(sent).toMatchObject({ code: 1, stdout: "307  [2Jmoved\n", stderr: expect.stringContaining("/elsewhere") });
  expect(requests).toHaveLength(1);
});

test("a refused connection gets a sentence", async () => {
  const url = await refusingOrigin();
  const stderr = `Receiver: ${url}\nNothing is listening at ${url}. Start \`hookwell dev\`, or check --url.\n`;
  expect(await send(["kyc", "--url", url])).toMatchObject({ code: 1, stderr });
});

test.each([
  [["nope"], 1, 'The config has no source "nope". Use one of kyc, mail.'],
  [["mail"], 1, "needs the variable UNSET"],
  [["kyc", "--file", "absent.json"], 1, "absent.json cannot be read (ENOENT)"],
  [["kyc", "--file", "-", "--as", "capture"], 1, "The file is not a capture"],
  [["mail", "--file", "-", "--id", "b"], 2, "--id can have no effect: mailland takes the id from the body"],
  [["mail", "--file", "-", "--type", "b"], 2, "--type can have no effect"],
])("%j is refused, and nothing is sent", async (args, code, sentence) => {
  const { url, requests } = await accepting();
  const sent = await send([...args, "--url", url], { stdin: '{"event":"message.sent","event_id":"a"}' });
  expect(sent).toMatchObject({ code, stderr: expect.stringContaining(sentence) });
  expect(requests).toEqual([]);
});
