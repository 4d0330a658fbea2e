import { defineProvider } from "@hookwell/core";
import { type Lifecycle, stage } from "./lifecycle.ts";
import { splitType, unixSeconds } from "./spelling.ts";
import { standardProvider } from "./standard-webhooks.ts";
import { listOf, partyIn } from "./subjects.ts";

/** A session goes back and forth between the statuses in the middle. */
const SESSION: Lifecycle = ["created", ["in_progress", "action_required", "idle"], "failed"];

/**
 * OpenAI: agent sessions, and the ends of background responses, batches, evals and fine-tuning jobs.
 *
 * The key is `webhook-id`. `realtime.call.incoming` has no entity, and its subject is the caller's number or SIP
 * address.
 *
 * Checked against the 15 event types in `openai` 6.49, and OpenAI's page on session webhooks. No published payload was
 * tested. The tests check the signature with `standardwebhooks`.
 *
 * @example
 * openai("jobs", { secrets: env("OPENAI_WEBHOOK_SECRET") });
 */
export const openai = defineProvider({
  ...standardProvider("openai", "webhook", ({ id, type = "response.completed", now }) => ({
    object: "event",
    id,
    type,
    created_at: unixSeconds(now),
    data: { id: "resp_sample" },
  })),
  version: 3,
  entity({ type, payload }) {
    const [kind, status] = splitType(type);
    return payload?.data?.id ? { kind, id: payload.data.id, status, changedAt: payload.created_at } : undefined;
  },
  rank({ type }) {
    const [kind, status] = splitType(type);
    return kind === "agent.session" ? stage(SESSION, status) : 0;
  },
  // Only an incoming call names a person. The number is not first, where it would be stored readable.
  subject: ({ payload }) => [
    undefined,
    ...listOf(payload.data.sip_headers)
      .filter(({ name }) => /^(?:from|p-asserted-identity)$/i.test(name))
      .map(({ value }) => partyIn(value)),
  ],
});
