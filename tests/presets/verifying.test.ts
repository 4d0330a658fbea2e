import { createHash } from "node:crypto";
import { sign as signGithub } from "@octokit/webhooks-methods";
import { Webhook, WebhookAsymmetric, WebhookAsymmetricSigner } from "standardwebhooks";
import { describe, expect, test } from "vitest";
import { jws } from "../authentication/mock-app-store.ts";
import { adyenSignature, mac, twilioSignature } from "./oracles.ts";
import { sign, usePresets, withHeaders } from "./preset-stack.ts";
import { ED25519, HEX_KEY, PUBLIC_URL, SECRET, WHPK, WHSEC, WHSK } from "./sources.ts";

const presets = usePresets();

const FORM = { "content-type": "application/x-www-form-urlencoded" };
const base64 = { encoding: "base64" };
const nowSeconds = () => Math.floor(Date.now() / 1000);
const request = (path, headers, body) => ({ path: `/webhooks/${path}`, method: "POST", headers, body });

/** Hookwell's own word for a delivery, or the HTTP status where the vendor has its own reply. */
async function verdict(delivery) {
  const { status, body } = await presets.post(delivery);
  return body.code ?? body.status ?? status;
}

describe("Standard Webhooks", () => {
  const body = '{"type":"a.b"}';
  const signed = (source, id, signature, family = "webhook") => {
    const at = new Date();
    const parts = { id, timestamp: String(Math.floor(at.getTime() / 1000)), signature: signature(id, at, body) };
    return request(source, Object.fromEntries(Object.entries(parts).map(([k, v]) => [`${family}-${k}`, v])), body);
  };
  const v1 = (...parts) => new Webhook(WHSEC).sign(...parts);
  const v2a =
    (endpoint) =>
    (...parts) =>
      new WebhookAsymmetricSigner(WHSK).sign(endpoint, ...parts);

  test("the reference package's signatures pass under either family of headers, and beside a wrong one", async () => {
    expect(await verdict(signed("standardWebhooks", "m1", v1, "svix"))).toBe("accepted");
    expect(await verdict(signed("svix", "m2", v1))).toBe("accepted");
    expect(await verdict(signed("v1a", "m3", (...parts) => `v1a,AAAA v1,AAAA ${v1(...parts)}`))).toBe("accepted");
    expect(await verdict(signed("v2a", "m4", v2a("ep_1")))).toBe("accepted");
    expect((await presets.newEvents()).map(({ key }) => key)).toEqual(["m1", "m2", "m3", "m4"]);
  });

  test("an id in the other family's header does not make a captured request a new event", async () => {
    const captured = signed("standardWebhooks", "m5", v1, "svix");
    expect(await verdict(withHeaders(captured, { "webhook-id": "other" }))).toBe("signature_mismatch");
  });

  test("a public key is no HMAC key, and an endpoint takes only what was signed for it", async () => {
    for (const key of [ED25519.public, Buffer.from(WHPK, "base64"), Buffer.from(WHPK)]) {
      const forged = (...parts) => new Webhook(key.toString("base64")).sign(...parts);
      expect(await verdict(signed("v1a", "m6", forged))).toBe("signature_mismatch");
    }
    expect(await verdict(signed("v2a", "m6", v2a("ep_2")))).toBe("signature_mismatch");
    expect(await verdict({ ...sign("v1a"), path: "/webhooks/v2a" })).toBe("signature_malformed");
  });

  test.each([
    ["standardWebhooks", new Webhook(WHSEC)],
    ["v2a", new WebhookAsymmetric("ep_1", [WHPK])],
  ])("%s answers the endpoint challenge", async (name, reference) => {
    const { path, ...rest } = sign(name, { headers: { "webhook-challenge": "Y2hhbGxlbmdl" } });
    const response = await fetch(presets.ingest.url + path, rest);
    expect(response.headers.get("webhook-challenge-response")).toBe(
      reference.endpointVerificationResponse("Y2hhbGxlbmdl"),
    );
    expect(await presets.newEvents()).toEqual([]);
  });
});

describe("handshakes", () => {
  const zoom = (plainToken) => ({ event: "endpoint.url_validation", payload: { plainToken } });

  test.each([
    ["slack", { type: "url_verification", challenge: "abc" }, { status: 200, body: "abc" }],
    ["zoom", zoom("abc"), { status: 200, body: { plainToken: "abc", encryptedToken: mac("abc") } }],
    ["zoom", zoom('v0:1800000000:{"event":"forged"}'), { status: 204, body: "" }],
    ["discord", { type: 0, version: 1 }, { status: 204, body: "" }],
    ["discord", { type: 1, id: "1" }, { status: 200, body: { type: 1 } }],
    ["twitch", { challenge: "abc", subscription: { type: "stream.online" } }, { status: 200, body: "abc" }],
  ])("%s answers %j once it is verified, and stores nothing", async (name, payload, reply) => {
    const genuine = sign(name, { payload });
    expect(await presets.post(genuine)).toEqual(reply);
    expect(await verdict({ ...genuine, body: `${genuine.body} ` })).toBe("signature_mismatch");
    expect(await verdict({ ...genuine, headers: {} })).toBe("signature_missing");
    expect(await presets.newEvents()).toEqual([]);
  });

  test("Meta's challenge is echoed for the verify token alone", async () => {
    const get = (query) =>
      presets.post({ method: "GET", path: `/webhooks/meta?hub.mode=subscribe&hub.challenge=42${query}` });
    expect(await get("&hub.verify_token=our-verify-token")).toEqual({ status: 200, body: "42" });
    for (const query of ["", "&hub.verify_token=", `&hub.verify_token=${SECRET}`]) {
      expect(await get(query)).toMatchObject({ status: 401, body: { code: "credentials_invalid" } });
    }
  });

  test("Twitch's unsigned headers change neither what a message is nor its type", async () => {
    const headers = {
      "twitch-eventsub-message-type": "webhook_callback_verification",
      "twitch-eventsub-subscription-type": "channel.ban",
    };
    await presets.post(withHeaders(sign("twitch", { id: "t1" }), headers));
    const payload = { subscription: { type: "stream.online", status: "authorization_revoked" } };
    await presets.post(withHeaders(sign("twitch", { id: "t2", payload }), headers));
    expect(await presets.newEvents()).toMatchObject([{ type: "stream.online" }, { type: "revocation" }]);
  });

  test("a Discord command is stored, and answered as deferred", async () => {
    const payload = { type: 2, id: "77", member: { user: { id: "5" } } };
    expect(await presets.send("discord", { payload })).toEqual({ status: 200, body: { type: 5 } });
    expect(await presets.newEvents()).toMatchObject([{ key: "77", type: "interaction.command" }]);
  });
});

describe("forms", () => {
  test("Slack's is verified as sent, the handler sees it decoded, and the reply is empty", async () => {
    const [t, body] = [nowSeconds(), "command=%2Fpay&text=a+b%2A"];
    const headers = { ...FORM, "x-slack-request-timestamp": t, "x-slack-signature": `v0=${mac(`v0:${t}:${body}`)}` };
    expect(await presets.post(request("slack", headers, body))).toEqual({ status: 200, body: "" });
    expect(await presets.newEvents()).toMatchObject([{ type: "slash_command", payload: { text: "a b*" } }]);
  });

  test("Slack's interactions and GitHub's forms are typed by the JSON inside", async () => {
    const form = (payload) => String(new URLSearchParams({ payload: JSON.stringify(payload) }));
    await presets.send("slack", { body: form({ type: "block_actions" }), headers: FORM });
    expect(await presets.newEvents()).toMatchObject([{ type: "block_actions" }]);

    const pull = { id: 9, state: "closed", merged: true, updated_at: "2026-01-01T00:00:00Z" };
    const body = form({ action: "closed", pull_request: pull });
    const headers = { "x-github-event": "pull_request", "x-hub-signature-256": await signGithub(SECRET, body) };
    await presets.post(request("github", { ...FORM, ...headers }, body));
    expect(await presets.newEvents()).toMatchObject([
      { type: "pull_request.closed", entity: { kind: "pull_request", id: "9", status: "merged" } },
    ]);
  });
});

test("a handler gets the payload that is encoded inside an App Store or Pub/Sub body", async () => {
  const transactionInfo = { originalTransactionId: "71", productId: "yearly" };
  const data = { status: 2, signedTransactionInfo: jws(transactionInfo) };
  await presets.send("appStore", { payload: { notificationUUID: "a1", notificationType: "EXPIRED", data } });
  const message = { messageId: "1", data: btoa('{"orderId":7}'), attributes: { region: "eu" } };
  await presets.send("googlePubSub", { payload: { message, subscription: "orders" } });
  await presets.send("googlePubSub", { id: "2", type: "paid", payload: { orderId: 8 } });
  expect(await presets.newEvents()).toMatchObject([
    { key: "a1", payload: { data: { transactionInfo } }, entity: { id: "71", status: "expired" } },
    { key: "orders:1", payload: { message: { ...message, data: { orderId: 7 } } } },
    { type: "paid", payload: { message: { messageId: "2", data: { orderId: 8 } } } },
  ]);
});

describe("a signed URL, behind a proxy that ends TLS", () => {
  const QUERY = "?b=x+y&a=1";
  const time = String(Date.now());
  const twilio = (url, fields, hash) => ({ ...FORM, "x-twilio-signature": twilioSignature(url, fields, hash) });

  test.each([
    ["twilio", "Sid=1&Body=a+b%2A", (url) => twilio(url, { Sid: "1", Body: "a b*" })],
    ["square", "{}", (url) => ({ "x-square-hmacsha256-signature": mac(`${url}{}`, base64) })],
    [
      "hubspot",
      "[{}]",
      (url) => ({
        "x-hubspot-request-timestamp": time,
        "x-hubspot-signature-v3": mac(`POST${url}[{}]${time}`, base64),
      }),
    ],
  ])("%s is verified against publicUrl and the untouched query", async (name, body, headersFor) => {
    const status = async (query, url) => (await presets.post(request(name + query, headersFor(url), body))).status;
    expect(await status(QUERY, PUBLIC_URL + QUERY)).toBe(200);
    expect(await status("?a=1&b=x+y", PUBLIC_URL + QUERY)).toBe(401);
    expect(await status(QUERY, `${presets.ingest.url}/webhooks/${name}${QUERY}`)).toBe(401);
    expect(await presets.newEvents()).toHaveLength(1);
  });

  test.each(["square", "hubspot"])("%s's query and body verify only where they were divided", async (name) => {
    const body = '[{"eventId":1}]';
    const headers = {
      "x-square-hmacsha256-signature": mac(PUBLIC_URL + QUERY + body, base64),
      "x-hubspot-request-timestamp": time,
      "x-hubspot-signature-v3": mac(`POST${PUBLIC_URL}${QUERY}${body}${time}`, base64),
    };
    const dividedAt = (at) => request(name + (QUERY + body).slice(0, at), headers, (QUERY + body).slice(at));
    for (const at of [0, QUERY.length - 1, QUERY.length + 1]) {
      expect(await verdict(dividedAt(at))).toBe("signature_mismatch");
    }
    expect(await verdict(dividedAt(QUERY.length))).toBe("accepted");
    expect(await presets.newEvents()).toHaveLength(1);
  });

  test("HubSpot decodes some of the URL's escapes and not others", async () => {
    const signature = mac(`POST${PUBLIC_URL}?to=a@b%20c[{"n":1}]${time}`, base64);
    const headers = { "x-hubspot-request-timestamp": time, "x-hubspot-signature-v3": signature };
    expect(await verdict(request("hubspot?to=a%40b%20c", headers, '[{"n":1}]'))).toBe("accepted");
    await presets.newEvents();
  });

  test("Twilio's form is one event however it is signed, ordered, escaped or cut into fields", async () => {
    const fields = { MessageSid: "SM1", MessageStatus: "sent" };
    const body = "MessageSid=SM1&MessageStatus=sent";
    const headers = twilio(PUBLIC_URL, fields);
    for (const resent of [
      request("twilio", headers, body),
      request("twilio", twilio(PUBLIC_URL, fields, "sha256"), body),
      request("twilio", twilio("https://hooks.example.com:443/in", fields), body),
      request("twilio", headers, "MessageStatus=%73ent&MessageSid=SM1"),
      request("twilio", headers, "MessageSid=SM1MessageStatussent"),
      request("twilio", { ...headers, "content-type": "text/plain" }, body),
    ]) {
      expect(await verdict(resent)).toBe(200);
    }
    expect(await presets.newEvents()).toMatchObject([{ type: "message.sent" }]);
  });

  test("a Twilio form with over 1,000 fields is refused unsorted", async () => {
    const form = (count) => Object.fromEntries(Array.from({ length: count }, (_, index) => [`f${index}`, "1"]));
    expect(await verdict(sign("twilio", { payload: form(1000) }))).toBe(200);
    expect(await verdict(sign("twilio", { payload: form(1001) }))).toBe("signature_malformed");
    expect(await presets.newEvents()).toHaveLength(1);
  });

  test("Twilio's JSON must have the digest that the signed URL holds", async () => {
    const body = '{"EventType":"onMessageAdded"}';
    const query = `?bodySHA256=${createHash("sha256").update(body).digest("hex")}`;
    const headers = { "x-twilio-signature": twilioSignature(PUBLIC_URL + query, {}) };
    expect(sign("twilio", { body })).toMatchObject({ path: `/webhooks/twilio${query}`, headers });
    expect(await verdict(request(`twilio${query}`, headers, body))).toBe(200);
    expect(await verdict(request(`twilio${query}`, headers, '{"EventType":"other"}'))).toBe("signature_mismatch");
    // A form whose fields happen to spell JSON.
    const spelled = twilio(PUBLIC_URL, { '{"a":"': 'b"}' });
    expect(await verdict(request("twilio", spelled, '{"a":"=b"}'))).toBe("signature_mismatch");
    expect(await presets.newEvents()).toMatchObject([{ type: "onMessageAdded" }]);
  });
});

describe("Adyen", () => {
  const key = Buffer.from(HEX_KEY, "hex");
  const signedItem = (fields) => {
    const amount = { value: 500, currency: "EUR" };
    const item = { merchantAccountCode: "M", merchantReference: "a:b", amount, eventCode: "AUTHORISATION", ...fields };
    const dated = { success: "true", eventDate: "2026-01-01T12:00:00+02:00", ...item };
    return { ...dated, additionalData: { hmacSignature: adyenSignature(dated) } };
  };
  const batch = (...items) =>
    request(
      "adyen",
      {},
      JSON.stringify({ notificationItems: items.map((item) => ({ NotificationRequestItem: item })) }),
    );

  test("every item must verify, and each is an event", async () => {
    const [good, other] = [signedItem({ pspReference: "p1" }), signedItem({ pspReference: "p2", success: "false" })];
    expect(await verdict(batch(good, { ...other, success: "true" }))).toBe("signature_mismatch");
    expect(await verdict(batch(good, { ...other, additionalData: {} }))).toBe("signature_missing");
    expect(await verdict(batch(good, null))).toBe("signature_missing");
    expect(await verdict(batch())).toBe("signature_missing");
    expect(await presets.newEvents()).toEqual([]);

    expect(await presets.post(batch(good, other))).toEqual({ status: 200, body: "[accepted]" });
    expect(await presets.newEvents()).toMatchObject([
      { type: "AUTHORISATION", payload: good, entity: { id: "p1", status: "authorised" } },
      { type: "AUTHORISATION.failed", payload: other, entity: { id: "p2", status: "refused" } },
    ]);
  });

  test("a captured item cannot be made into another event", async () => {
    const item = signedItem({ pspReference: "p3" });
    await presets.post(batch(item));
    expect(await verdict(batch({ ...item, eventDate: new Date().toISOString() }))).toBe(200);
    const shifted = {
      ...item,
      pspReference: "p3:",
      originalReference: "M",
      merchantAccountCode: "a",
      merchantReference: "b",
    };
    expect(adyenSignature(shifted)).toBe(item.additionalData.hmacSignature);
    expect(await verdict(batch(shifted))).toBe("signature_malformed");
    const asBody = request("adyen", { hmacsignature: adyenSignature(item) }, "p3::M:a:b:500:EUR:AUTHORISATION:true");
    expect(await verdict(asBody)).toBe("signature_mismatch");
    expect(await presets.newEvents()).toHaveLength(1);
  });

  test("banking and management webhooks are signed whole, in a header", async () => {
    const body = '{"type":"balancePlatform.transfer.created","data":{"id":"t1"}}';
    const headers = { hmacsignature: mac(body, { key, ...base64 }) };
    expect(await verdict(request("adyen", headers, body.replace("t1", "t2")))).toBe("signature_mismatch");
    expect(await verdict(request("adyen", headers, body))).toBe(200);
    expect(await presets.newEvents()).toMatchObject([{ type: "balancePlatform.transfer.created" }]);
  });
});

test("Sumsub's SHA-1 passes only where it is allowed, whatever the unsigned header says", async () => {
  const digest = (source, hash, says) =>
    request(source, { "x-payload-digest": mac("{}", { hash }), "x-payload-digest-alg": `HMAC_${says}_HEX` }, "{}");
  expect((await presets.post(digest("sumsub", "sha1", "SHA1"))).body.detail).toContain("allowSha1");
  expect(await verdict(digest("sumsub", "sha1", "SHA256"))).toBe("signature_mismatch");
  expect(await verdict(digest("sumsub", "sha512", "SHA512"))).toBe("accepted");
  expect(await verdict(digest("sumsubSha1", "sha1", "SHA1"))).toBe("accepted");
  await presets.newEvents();
});

test("GitLab's secret token is a credential: never stored, and never a rejection to retry", async () => {
  const token = (source, value) => request(source, { "x-gitlab-token": value, "idempotency-key": "g1" }, "{}");
  expect(await verdict(token("gitlabToken", "a-wrong-token"))).toBe("credentials_invalid");
  expect(await verdict(token("gitlabToken", SECRET))).toBe("accepted");
  // A signing token is never accepted as a secret token.
  expect(await verdict(token("gitlab", WHSEC))).toBe("credentials_invalid");
  expect(await verdict(token("gitlabBoth", SECRET))).toBe("credentials_invalid");
  expect(await verdict(withHeaders(sign("gitlabBoth"), { "x-gitlab-token": "a-wrong-token" }))).toBe(
    "credentials_invalid",
  );
  expect(await verdict(sign("gitlabBoth", { id: "g2" }))).toBe("accepted");

  const events = await presets.newEvents();
  expect(events.map(({ key }) => key)).toEqual(["g1", "g2"]);
  const rejections = () =>
    presets.stack.sql`select retryable, headers from hookwell_private.rejections where source like 'gitlab%'`;
  await expect.poll(rejections).toHaveLength(4);
  expect(JSON.stringify([events, await rejections()])).not.toMatch(/x-gitlab-token|"retryable":true/);
});

test("during rotation, Persona's and Paddle's right signature passes in either place", async () => {
  const t = nowSeconds();
  const both = (text) => [
    [mac(text), mac("wrong")],
    [mac("wrong"), mac(text)],
  ];
  for (const [one, other] of both(`${t}.{}`)) {
    const headers = { "persona-signature": `t=${t},v1=${one} t=${t},v1=${other}` };
    expect((await presets.post(request("persona", headers, "{}"))).status).toBe(200);
  }
  for (const [one, other] of both(`${t}:{}`)) {
    const headers = { "paddle-signature": `ts=${t};h1=${one};h1=${other}` };
    expect((await presets.post(request("paddle", headers, "{}"))).status).toBe(200);
  }
  expect(await presets.newEvents()).toHaveLength(2);
});

test("the end of a signed ISO time cannot be moved into the body", async () => {
  const captured = sign("finlight");
  const [time, fraction] = captured.headers["x-webhook-timestamp"].split(".");
  const moved = { ...withHeaders(captured, { "x-webhook-timestamp": time }), body: `${fraction}.${captured.body}` };
  expect(await verdict(moved)).toBe("timestamp_invalid");
});

test("Linear's window is that of the signed body, whatever a header says", async () => {
  const linear = (body) => request("linear", { "linear-signature": mac(body), "linear-timestamp": Date.now() }, body);
  expect(await verdict(linear(`{"webhookTimestamp":${Date.now() - 9 * 3_600_000}}`))).toBe("timestamp_outside_window");
  expect(await verdict(linear("{}"))).toBe("timestamp_invalid");
});
