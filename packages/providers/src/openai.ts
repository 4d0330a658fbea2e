import { defineProvider } from "@hookwell/core";
import { splitType, unixSeconds } from "./spelling.ts";
import { standardProvider } from "./standard-webhooks.ts";

/**
 * OpenAI: the ends of background responses, batches, evals and fine-tuning jobs.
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
  version: 1,
  entity({ type, payload }) {
    const [kind, status] = splitType(type);
    return payload?.data?.id ? { kind, id: payload.data.id, status, changedAt: payload.created_at } : undefined;
  },
});
