// What must hold through every host.
import { randomUUID } from "node:crypto";
import { signDelivery } from "hookwell/testing";
import { expect } from "vitest";
import { ADMIN_TOKEN } from "../harness/stack.ts";
import { sources } from "./cloud-function.mjs";

export const BEARER = { authorization: `Bearer ${ADMIN_TOKEN}` };

/** Its spacing, escape and number would all change if the body were parsed and serialised again. */
export const ping = (id = randomUUID(), text = "é€😀") =>
  `{ "id": "${id}",\r\n "event": "ping", "data": { "text": "${text}\\u0041", "n": 1.0 } }\n`;

export const signed = (body = ping(), headers = {}) => signDelivery(sources.kyc, { body, headers });

function withType(delivery, type) {
  const { "content-type": _, ...headers } = delivery.headers;
  return {
    ...delivery,
    headers: type ? { ...headers, "content-type": type } : headers,
    body: Buffer.from(delivery.body),
  };
}

export async function expectStored(sql, send, delivery) {
  expect((await send(delivery)).status).toBe(200);
  expect(await sql`select from hookwell.events where body = ${Buffer.from(delivery.body)}`).toHaveLength(1);
}

export async function checkDeliveries(sql, send) {
  const exact = [
    signed(),
    signed(`\uFEFF${ping()}`),
    signed(Buffer.from(ping(randomUUID(), "é"), "latin1"), { "content-type": "text/plain; charset=iso-8859-1" }),
    ...["application/vnd.example", "text/plain", "not a type", undefined].map((type) => withType(signed(), type)),
    signDelivery(sources.chat, {
      body: `command=%2Fping&text=a%20b+c&trigger_id=${randomUUID()}`,
      headers: { "content-type": "application/x-www-form-urlencoded" },
    }),
  ];
  for (const delivery of exact) await expectStored(sql, send, delivery);

  const objectId = randomUUID();
  const batch = [1, 2].map((eventId) => ({ eventId, objectId, subscriptionType: "contact.creation" }));
  expect((await send(signDelivery(sources.crm, { payload: batch }))).status).toBe(200);
  expect(await sql`select from hookwell.events where position(${Buffer.from(objectId)} in body) > 0`).toHaveLength(2);

  const good = signed();
  const others = [
    signed(""),
    { ...good, body: `${good.body} ` },
    { ...good, body: "" },
    signed(ping("large", "x".repeat(50_000))),
    { path: good.path },
    { ...good, path: "/webhooks/other" },
  ];
  const statuses = [];
  for (const request of others) statuses.push((await send(request)).status);
  expect(statuses).toEqual([200, 401, 401, 413, 405, 404]);

  const handshake = await send({
    path: "/webhooks/meta?hub.mode=subscribe&hub.verify_token=verify-me&hub.challenge=7",
  });
  expect(await handshake.text()).toBe("7");
}

export async function checkAdmin(send, base = "/hookwell") {
  const get = (path, headers) => send({ path: base + path, headers });
  const post = (path, type, body, headers) =>
    send({ path: base + path, method: "POST", headers: { "content-type": type, ...headers }, body });
  const postForm = (path, fields, headers) =>
    post(path, "application/x-www-form-urlencoded", String(new URLSearchParams(fields)), headers);

  expect((await get("/api/v1/events")).status).toBe(401);
  const signedIn = await postForm("/sign-in", { token: ADMIN_TOKEN });
  expect(signedIn.headers.get("location")).toBe(`${base}/`);
  const session = { cookie: signedIn.headers.get("set-cookie").split(";")[0] };
  expect(await (await get("", session)).text()).toContain(`href="${base}/"`);
  expect(await (await get("/queues/api/queues", session)).text()).toContain("events-kyc");

  const [, csrf] = /name="csrf" value="([^"]+)"/.exec(await (await get("/erase", session)).text());
  expect((await postForm("/erase", { subject: "nobody" }, session)).status).toBe(403);
  expect((await postForm("/erase", { subject: "nobody", csrf }, session)).status).toBe(303);

  const seeded = await post("/api/v1/events/seed/preview", "application/json", '{"source":"kyc","keys":["a"]}', BEARER);
  expect(seeded.status).toBe(200);
  const lines = await (await get("/api/v1/events/export?source=kyc", BEARER)).text();
  const imported = await post("/api/v1/events/import/preview", "application/x-ndjson", lines, BEARER);
  expect((await imported.json()).counts.duplicate).toBe(lines.trim().split("\n").length);
}
