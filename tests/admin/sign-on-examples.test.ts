// Runs the configs of docs/security.md as they are written, with a local server in place of each outside address.
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import express from "express";
import session from "express-session";
import { exportJWK, generateKeyPair, SignJWT } from "jose";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { blocksOf } from "../harness/doc-examples.ts";
import { startMockServer } from "../harness/mock-server.ts";
import { createStack } from "../harness/stack.ts";

const blocks = blocksOf("docs/security.md");

let stack, stop;
beforeAll(async () => {
  stack = await createStack({ config: "", backend: "postgres", cleanUp: (end) => (stop = end) });
});
afterAll(() => stop?.());

/** Returns a function that says what admin takes a request with those headers for. */
async function startExample(address, standIn) {
  const config = blocks
    .find((code) => code.includes(address))
    .replace(address, standIn)
    .replace('"jose"', JSON.stringify(createRequire(import.meta.url).resolve("jose")));
  expect(config).not.toContain("https://");
  writeFileSync(join(stack.directory, "hookwell.config.ts"), config);
  const admin = await stack.start(["admin", "--port", "0"], "admin is listening");
  onTestFinished(() => admin.kill());
  return async (headers) => {
    const reply = await fetch(`${admin.url}/handlers`, { headers });
    const user = /id="user">(.*?\((?:viewer|operator)\))/.exec(await reply.text())?.[1];
    return user?.replace(/<[^>]*>/g, "") ?? reply.status;
  };
}

test("named tokens need no shared one, and the command line's audit shows their names", async () => {
  const [support, onCall] = ["the-token-of-support", "the-token-of-on-call"];
  mkdirSync(join(stack.directory, "secrets"));
  writeFileSync(join(stack.directory, "secrets/on-call"), `${onCall}\n`);
  writeFileSync(join(stack.directory, "hookwell.config.ts"), blocks[0]);
  const admin = await stack.start(["admin", "--port", "0"], "admin is listening", { SUPPORT_TOKEN: support });
  onTestFinished(() => admin.kill());
  await fetch(`${admin.url}/api/v1/events/seed`, {
    method: "POST",
    headers: { authorization: `Bearer ${onCall}`, "content-type": "application/json" },
    body: JSON.stringify({ source: "kyc", keys: ["a"] }),
  });
  const { stdout } = await stack.run(["audit"], { HOOKWELL_ADMIN_URL: admin.url, HOOKWELL_ADMIN_TOKEN: support });
  expect(stdout).toMatch(/WHO\n.*Seeded 1 key.* on-call\n/);
});

test("the app's own session admits its staff, until they sign out of the app", async () => {
  const app = express()
    .use(session({ secret: "the app's session secret", resave: false, saveUninitialized: false }))
    .post("/login/:team", (request, response) => {
      request.session.user = { email: `${request.params.team}@example.com`, team: request.params.team };
      response.end();
    })
    .post("/logout", (request, response) => request.session.destroy(() => response.end()))
    .get("/api/me", ({ session: { user } }, response) => (user ? response.json(user) : response.sendStatus(401)));
  const server = app.listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  const logIn = async (team) => {
    const reply = await fetch(`${url}/login/${team}`, { method: "POST" });
    await reply.text();
    return { cookie: reply.headers.get("set-cookie").split(";")[0] };
  };
  const whoIs = await startExample("https://app.example.com", url);

  const payments = await logIn("payments");
  expect(await whoIs(payments)).toBe("payments@example.com (operator)");
  expect(await whoIs(await logIn("support"))).toBe("support@example.com (viewer)");
  expect([await whoIs(await logIn("customer")), await whoIs({})]).toEqual([401, 401]);
  await fetch(`${url}/logout`, { method: "POST", headers: payments });
  expect(await whoIs(payments)).toBe(401);
});

test("a sign-on proxy admits the users that it has signed for this application, and nobody else", async () => {
  const [own, foreign] = await Promise.all([generateKeyPair("RS256"), generateKeyPair("RS256")]);
  const keys = [{ ...(await exportJWK(own.publicKey)), kid: "current", alg: "RS256", use: "sig" }];
  const team = await startMockServer(({ url }) =>
    url === "/cdn-cgi/access/certs" ? { status: 200, body: JSON.stringify({ keys }) } : { status: 404 },
  );
  const signed = async (claims, { privateKey } = own) => {
    const exp = Math.floor(Date.now() / 1000) + 3600;
    const usual = { aud: ["your-application-audience-tag"], iss: team.url, email: "on-call@example.com", exp };
    const token = new SignJWT({ ...usual, ...claims }).setProtectedHeader({ alg: "RS256", kid: "current" });
    return { "cf-access-jwt-assertion": await token.sign(privateKey) };
  };
  const whoIs = await startExample("https://your-team.cloudflareaccess.com", team.url);

  expect(await whoIs(await signed({}))).toBe("on-call@example.com (operator)");
  expect(await whoIs(await signed({ email: "support@example.com" }))).toBe("support@example.com (viewer)");
  for (const claims of [{ aud: ["another"] }, { iss: "another" }, { exp: 1 }, { email: undefined }]) {
    expect(await whoIs(await signed(claims))).toBe(401);
  }
  expect(await whoIs(await signed({}, foreign))).toBe(401);
  expect(await whoIs({ "cf-access-authenticated-user-email": "on-call@example.com" })).toBe(401);
});
