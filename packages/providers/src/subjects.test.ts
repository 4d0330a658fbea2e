import { NO_EVENT, readEvent } from "@hookwell/core";
import { expect, test } from "vitest";
import * as presets from "./index.ts";
import { addressesIn, partyIn, withPlus } from "./subjects.ts";

const PRESETS = new Map(Object.entries(presets));
const [ANN, BOB, SHOP, PHONE] = ["ann@a.test", "bob@b.test", "shop@s.test", "+15550102030"];

/** The subject that is shown, or null, and then the others. */
function subjectsOf(preset, type, payload) {
  const source = PRESETS.get(preset)("s", { secrets: "s", publicUrl: "https://hooks.example.com/in" });
  const body = Buffer.from(JSON.stringify(payload));
  const read = readEvent(source, { id: NO_EVENT, key: "k", type, body, headers: {}, receivedAt: new Date() });
  return [read.subject, ...read.listedSubjects.filter((other) => other !== read.subject)];
}

const whatsApp = (value) => ({ entry: [{ id: "page", changes: [{ field: "messages", value }] }] });
const persona = (data) => ({ data: { attributes: { payload: { data } } } });
const stripe = (object, rest) => ({ data: { object, ...rest } });

test("addresses and numbers are read from the spellings of headers", () => {
  expect(addressesIn([`"Lee, Ann @ home" <${ANN}>,${BOB}`, null, 7])).toEqual([ANN, BOB]);
  expect([`whatsapp:${PHONE}`, `"Ann" <sip:${PHONE}@h.test>;tag=1`, "sip:ann@a.test:5060"].map(partyIn)).toEqual([
    PHONE,
    PHONE,
    ANN,
  ]);
  expect(["<sip:anonymous@anonymous.invalid>", undefined].map(partyIn)).toEqual([undefined, undefined]);
  expect([PHONE.slice(1), PHONE, "US.1", "101", null].map(withPlus)).toEqual([PHONE, PHONE, ...Array(3)]);
});

test.each([
  ["resend", "email.sent", { data: { from: SHOP, to: [ANN], bcc: [`Bob <${BOB}>`] } }, [ANN, BOB]],
  [
    "stripe",
    "customer.updated",
    stripe({ object: "customer", id: "cus_1", email: ANN }, { previous_attributes: { email: BOB } }),
    ["cus_1", ANN, BOB],
  ],
  ["stripe", "charge.updated", stripe({ object: "charge", id: "ch_1", customer: { id: "cus_1" } }), ["cus_1", "ch_1"]],
  ["shopify", "customers/redact", { customer: { id: 7, email: ANN }, orders_to_redact: [7] }, ["7", ANN, "order:7"]],
  ["shopify", "customer.tags_added", { customerId: "gid://shopify/Customer/7" }, ["7"]],
  [
    "meta",
    "messages",
    whatsApp({ messages: [{ from: "15550100000", system: { wa_id: PHONE.slice(1) } }] }),
    ["15550100000", "+15550100000", PHONE],
  ],
  ["meta", "feed", whatsApp({ from: { id: "123456789012345" } }), ["123456789012345"]],
  ["twilio", "onMessageAdded", { Author: `whatsapp:${PHONE}`, ParticipantSid: "MB1" }, [null, PHONE, "MB1"]],
  [
    "persona",
    "inquiry.created",
    persona({
      type: "inquiry",
      id: "inq_1",
      attributes: { referenceId: "u1", fields: { emailAddress: { value: ANN } } },
    }),
    ["u1", ANN, "inq_1"],
  ],
  ["hubspot", "contact.merge", { portalId: 1, objectId: 2, mergedObjectIds: [3] }, ["1:2", "1:3"]],
  [
    "square",
    "labor.timecard.created",
    { data: { type: "timecard", object: { timecard: { team_member_id: "tm1" } } } },
    [null, "tm1"],
  ],
  ["twitch", "stream.online", { event: { broadcaster_user_id: "1001" } }, [null, "1001"]],
  ["mailland", "message.bounced", { data: { to: [{ email: ANN }], cc: `${BOB}` } }, [null, ANN, BOB]],
  [
    "sns",
    "Notification",
    { Message: JSON.stringify({ inboundMessageId: "m1", originationNumber: PHONE }) },
    [null, PHONE],
  ],
])("%s's %s lists everyone that it is about", (preset, type, payload, subjects) => {
  expect(subjectsOf(preset, type, payload)).toEqual(subjects);
});

test.each([
  ["resend", "email.received", { data: { from: ANN, to: [BOB], cc: [SHOP], received_for: [SHOP] } }, [ANN]],
  ["postmark", "Inbound", { FromFull: { Email: ANN }, CcFull: [{ Email: SHOP }], OriginalRecipient: SHOP }, [ANN]],
  ["shopify", "shop/update", { id: 1, email: SHOP, phone: PHONE }, [null]],
  ["stripe", "account.updated", stripe({ object: "account", id: "acct_1", email: SHOP }), [null]],
  ["meta", "feed", whatsApp({ from: { id: "page" } }), [null]],
  ["meta", "messages.sent", whatsApp({ statuses: [{ recipient_type: "group", recipient_id: "g1" }] }), [null]],
  ["twilio", "onMessageAdded", { Author: "system" }, [null]],
  ["slack", "block_actions", { user: { id: "U1" }, message: { user: "U2", bot_id: "B1" } }, ["U1"]],
  ["github", "push", { sender: { id: 1, login: "ci[bot]", type: "Bot" }, repository: { owner: { id: 2 } } }, [null]],
  [
    "persona",
    "transaction.created",
    persona({ type: "transaction", id: "txn_1", attributes: { "reference-id": "7" } }),
    [null, "txn_1"],
  ],
  ["adyen", "REPORT_AVAILABLE", { pspReference: "report.csv" }, [null]],
  ["sns", "Notification", { Message: `Mail ${SHOP} about the disk` }, [null]],
])("%s's %s lists nothing that other people share", (preset, type, payload, subjects) => {
  expect(subjectsOf(preset, type, payload)).toEqual(subjects);
});
