// A browser trusts 127.0.0.1 as it trusts HTTPS, and would send it a Secure cookie in any case. So admin has a host
// name here, which the browser resolves to loopback, and a certificate that the browser accepts by its key.
import { createHash } from "node:crypto";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { makeCertificate, pem, RSA } from "../authentication/mock-vendor.ts";
import { hasChromium, launchBrowser, openTab } from "../harness/browser.ts";
import { KYC, kyc, plainEvent } from "../harness/kyc.ts";
import { startPrefixProxy } from "../harness/prefix-proxy.ts";
import { createStack } from "../harness/stack.ts";

const HOST = "admin.test";
const config = `${KYC}
export default defineConfig({ sources: [kyc], handlers: [kyc.onEvery("*", { name: "crm", run() {} })] });`;

describe.runIf(hasChromium)("signing in through a TLS proxy", () => {
  let stack, ingest, admin, browser, tls, stop;
  afterAll(() => Promise.all([browser?.close(), stop?.()]));
  beforeAll(async () => {
    tls = { key: pem(RSA.privateKey), cert: makeCertificate({ hosts: [HOST] }) };
    const key = createHash("sha256").update(RSA.publicKey.export({ type: "spki", format: "der" }));
    const args = [
      "--no-proxy-server",
      `--host-resolver-rules=MAP ${HOST} 127.0.0.1`,
      `--ignore-certificate-errors-spki-list=${key.digest("base64")}`,
    ];
    stack = await createStack({ config, cleanUp: (end) => (stop = end) });
    [ingest, admin, browser] = await Promise.all([stack.ingest(), stack.admin(), launchBrowser(args), stack.worker()]);
  });

  async function startProxy(options) {
    const { url, stop } = await startPrefixProxy(admin.url, options);
    onTestFinished(stop);
    return url.replace("127.0.0.1", HOST);
  }

  test.each([
    { prefix: "" },
    { prefix: "", headers: { "x-forwarded-proto": "https" } },
    { prefix: "/ops", strips: true, headers: { "x-forwarded-proto": "https", "x-forwarded-prefix": "/ops" } },
    // A second proxy, behind the one that ends TLS, reports the protocol of its own connection.
    { prefix: "/ops", strips: false, headers: { "x-forwarded-proto": "http" } },
  ])("the cookie confirms a change over HTTPS, and is not sent over HTTP: %j", async (options) => {
    const [secure, plain] = await Promise.all([startProxy({ ...options, tls }), startProxy(options)]);
    const key = new URL(secure).port;
    await ingest.deliver(kyc, plainEvent("paid", key));
    await stack.drained();

    const { tab, troubles } = await openTab(browser, secure);
    onTestFinished(() => tab.close());
    await tab.goto(`handlers/replay?handler=crm&key=${key}&includeDone=on`);
    await tab.getByLabel("Admin token").fill(admin.token);
    await tab.keyboard.press("Enter");
    await tab.getByRole("button", { name: "Replay" }).click();
    await tab.getByText("Queued 1 run of crm.").waitFor();
    expect(tab.url()).toContain(`${secure}audit/`);
    const cookie = { domain: HOST, path: options.prefix || "/", secure: true, httpOnly: true, sameSite: "Lax" };
    expect([await tab.context().cookies(), troubles]).toMatchObject([[cookie], []]);

    await tab.unrouteAll();
    expect((await tab.goto(`${plain}audit`)).status()).toBe(401);
    await tab.goto("audit");
    await tab.getByRole("button", { name: "Sign out" }).click();
    await tab.getByLabel("Admin token").waitFor();
    expect(await tab.context().cookies()).toEqual([]);
  });
});
