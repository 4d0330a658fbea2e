import { defineProvider, type Payload, parseInstant, publicKey } from "@hookwell/core";
import { tier } from "./lifecycle.ts";

const headers = { "content-type": "application/json" };
const json = (body: object) => ({ status: 200, headers, body: JSON.stringify(body) }) as const;

/** By an interaction's type: its name, and the reply that leaves the real answer to a handler. */
const INTERACTIONS = new Map([
  [2, { name: "interaction.command", reply: json({ type: 5 }) }],
  [3, { name: "interaction.component", reply: json({ type: 6 }) }],
  [4, { name: "interaction.autocomplete", reply: json({ type: 8, data: { choices: [] } }) }],
  [5, { name: "interaction.modal", reply: json({ type: 5 }) }],
]);

const TEST_MODE_PURCHASE = 4;

const interactionOf = (payload: Payload) => (payload?.event ? undefined : INTERACTIONS.get(payload?.type));

function entitlementStatus({ type, data, timestamp }: Payload): string {
  if (data.deleted || type === "ENTITLEMENT_DELETE") return "deleted";
  if (data.consumed) return "consumed";
  // Discord does not delete the entitlement of a subscription that ends. It sends an update with `ends_at` set.
  const [endsAt, now] = [parseInstant(data.ends_at), parseInstant(timestamp)];
  return endsAt !== undefined && now !== undefined && endsAt <= now ? "ended" : "granted";
}

/**
 * Discord: webhook events and interactions. The source's secret is the application's public key.
 *
 * The key is an interaction's `id`, or else the body's digest. The subject is the user's id, and also their address and
 * the users that a command names.
 *
 * Checked against the 11 example events in Discord's documentation, and the types in `discord-api-types` 0.38. The
 * tests check the signature with `discord-interactions`.
 *
 * @example
 * discord("bot", { secrets: env("DISCORD_PUBLIC_KEY") });
 */
export const discord = defineProvider({
  name: "discord",
  version: 3,
  signature: publicKey({
    algorithm: "ed25519",
    key: { encoding: "hex" },
    encoding: "hex",
    header: "x-signature-ed25519",
    timestamp: { header: "x-signature-timestamp", format: "seconds" },
    signedContent: "{timestamp}{body}",
  }),
  // Retries go on for ten minutes, and Discord does not say that it signs them again.
  toleranceSeconds: 900,
  // A webhook event has no id, but its body holds its own time in microseconds.
  key: ({ payload }) => (interactionOf(payload) ? payload.id : undefined),
  type: ({ payload }) => interactionOf(payload)?.name ?? payload.event.type,
  // Only entitlements have a mode. If commands were live, an app under development would ignore its test purchases.
  mode({ payload: { event } }) {
    if (!event?.type.startsWith("ENTITLEMENT_") || !event.data.type) return undefined;
    return event.data.type === TEST_MODE_PURCHASE ? "test" : "live";
  },
  entityKinds: ["entitlement"],
  entity({ type, payload }) {
    if (!type.startsWith("ENTITLEMENT_")) return undefined;
    const { data, timestamp } = payload.event;
    return { kind: "entitlement", id: data.id, status: entitlementStatus(payload.event), changedAt: timestamp };
  },
  rank: tier,
  subject({ payload }) {
    const about = payload.event?.data ?? payload.member ?? payload;
    const user = about.user ?? about.author;
    // A command comes with the profile of each user that it names.
    const named = Object.values<Payload>(payload.data?.resolved?.users ?? {}).filter((other) => !other?.bot);
    return [about.user_id ?? user?.id, user?.email, ...named.map((other) => other?.id)];
  },
  handshake: {
    post({ payload }) {
      if (payload.type === 0) return { status: 204, headers };
      // Type 1 is a ping to the interactions URL, but an event to the events URL.
      return payload.type === 1 && !payload.event ? json({ type: 1 }) : undefined;
    },
  },
  reply: ({ payload }) => interactionOf(payload)?.reply ?? { status: 204, headers },
  sample: {
    payload: ({ id, type = "ENTITLEMENT_CREATE", now }) => ({
      version: 1,
      application_id: "1000000000000000001",
      type: 1,
      event: { type, timestamp: now.toISOString().slice(0, -1), data: { id, user_id: "1000000000000000002" } },
    }),
  },
});
