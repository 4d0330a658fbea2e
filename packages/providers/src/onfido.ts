import { defineProvider, hmac } from "@hookwell/core";
import { stage } from "./lifecycle.ts";
import { isoSeconds, splitType } from "./spelling.ts";

const PROGRESS = [
  ["started", "awaiting_applicant", "awaiting_input", "awaiting_client_input", "awaiting_data"],
  ["in_progress", "processing", "paused"],
  ["awaiting_approval", "review"],
  ["complete", "completed", "approved", "declined", "abandoned", "withdrawn", "cancelled", "error"],
  "reopened",
];

/**
 * Onfido: identity checks. Its events have no id, so the key is the body's digest.
 *
 * A task's id is `<workflow_run_id>:<id>`. The subject is `applicant_id`, and also `customer_user_id` and the id of the
 * workflow run. A check or a report may name no applicant, so erase it by its own id.
 *
 * Checked against the event types and statuses in `@onfido/api` 6.2, and the signature example in its tests. The
 * webhook schemas in `onfido-openapi-spec`. The tests compute the signature from the published description.
 * Unconfirmed: which events hold a time. One that has none is `unordered`.
 *
 * @example
 * onfido("kyc", { secrets: env("ONFIDO_TOKEN") });
 */
export const onfido = defineProvider({
  name: "onfido",
  version: 2,
  signature: hmac({ algorithm: "sha256", encoding: "hex", header: "x-sha2-signature" }),
  type: ({ payload }) => payload.payload.action,
  entity({ payload }) {
    const { resource_type: kind, object, resource } = payload?.payload ?? {};
    if (!object?.status) return undefined;
    return {
      kind,
      // A task's id names a step of the workflow, and so recurs in every run of it.
      id: kind === "workflow_task" ? `${object.workflow_run_id ?? resource?.workflow_run_id}:${object.id}` : object.id,
      status: object.status,
      changedAt: resource?.updated_at ?? object.completed_at_iso8601 ?? object.started_at_iso8601,
    };
  },
  rank: ({ payload }) => stage(PROGRESS, payload.payload.object.status),
  subject({ payload }) {
    const { resource_type: kind, object, resource } = payload.payload;
    // Tasks and files belong to a run. A check or a report may name nothing but itself.
    const run =
      object?.workflow_run_id ?? resource?.workflow_run_id ?? /\/workflow_runs\/([^/?]+)/.exec(object?.href)?.[1];
    const isShared = kind === "workflow_task" || kind === "audit_log";
    return [resource?.applicant_id, resource?.customer_user_id, run ?? (isShared ? undefined : object?.id)];
  },
  sample: {
    payload: ({ id, type = "check.completed", now }) => ({
      payload: {
        resource_type: splitType(type)[0],
        action: type,
        object: { id, status: "complete", completed_at_iso8601: isoSeconds(now) },
      },
    }),
  },
});
