import { defineProvider, hmac, isRefusal, type Payload, type Scheme } from "@hookwell/core";
import { stage } from "./lifecycle.ts";

const digest = { encoding: "hex", header: "x-payload-digest" } as const;
const withSha1 = hmac({ ...digest, algorithm: ["sha256", "sha512", "sha1"] });
const strong = hmac({ ...digest, algorithm: ["sha256", "sha512"] });

const SHA1_REFUSED = {
  code: "signature_mismatch",
  detail: "The digest is SHA-1. Choose SHA-256 for the webhook in Sumsub, or give the source allowSha1.",
} as const;

// X-Payload-Digest-Alg is unsigned, so it only affects the wording of a refusal.
const withoutSha1: Scheme = {
  ...strong,
  read(delivery, publicUrl) {
    const offer = strong.read(delivery, publicUrl);
    const saysSha1 = delivery.headers["x-payload-digest-alg"] === "HMAC_SHA1_HEX";
    return saysSha1 && !isRefusal(offer) ? { ...offer, mismatch: SHA1_REFUSED } : offer;
  },
};

// Other types repeat reviewStatus without its result, or hold that of a transaction.
const MOVES_REVIEW =
  /^applicant(?:Action)?(?:Created|Prechecked|Pending|Awaiting\w+|OnHold|Reviewed|Reset|Deleted|Activated|Deactivated|Workflow(?:Completed|Failed))$/;
const REVIEW = ["init", "pending", "prechecked", "queued", "onHold", ["GREEN", "RED"], ["deleted", "deactivated"]];

function statusOf({ type, reviewStatus, reviewResult }: Payload) {
  if (type === "applicantDeleted") return "deleted";
  if (type === "applicantDeactivated") return "deactivated";
  return reviewStatus === "completed" ? (reviewResult?.reviewAnswer ?? reviewStatus) : reviewStatus;
}

/**
 * Sumsub: identity checks.
 *
 * The key is `<correlationId>:<applicantId>:<type>`. The subjects are `externalUserId` and `applicantId`.
 *
 * Checked against Sumsub's list of user verification webhooks and their fields, and its SHA-1 signature example. No
 * other payload was tested. The tests compute the signature from the published description. Unconfirmed: whether one
 * applicant's events of one type can share a `correlationId`, and whether every test from the dashboard has `testMode`.
 *
 * @example
 * sumsub("kyc", { secrets: env("SUMSUB_SECRET") });
 */
export const sumsub = defineProvider({
  name: "sumsub",
  version: 3,
  options: { allowSha1: "flag" },
  signature: ({ allowSha1 }) => (allowSha1 ? withSha1 : withoutSha1),
  // Sumsub calls correlationId the event's id. The rest keeps apart any events of one request that share it.
  key: ({ payload: { correlationId, applicantId, type } }) =>
    correlationId && [correlationId, applicantId, type].join(":"),
  type: ({ payload }) => payload.type,
  mode({ payload: { sandboxMode, testMode } }) {
    // Sumsub's examples spell the flag both as a boolean and as text.
    if (String(sandboxMode) === "true" || String(testMode) === "true") return "test";
    return String(sandboxMode) === "false" ? "live" : undefined;
  },
  entityKinds: ["applicant", "applicant_action"],
  entity({ type, payload }) {
    // A move to another level can start the review again, and no other event then says so.
    const restarts = type === "applicantLevelChanged" && payload.reviewStatus && payload.reviewStatus !== "completed";
    if (!MOVES_REVIEW.test(type) && !restarts) return undefined;
    const name = type.startsWith("applicantAction")
      ? { kind: "applicant_action", id: payload.applicantActionId }
      : { kind: "applicant", id: payload.applicantId };
    return { ...name, status: statusOf(payload), changedAt: payload.createdAtMs ?? payload.createdAt };
  },
  rank: ({ payload }) => stage(REVIEW, statusOf(payload)),
  subject: ({ payload }) => [payload.externalUserId ?? payload.applicantId, payload.applicantId],
  sample: {
    payload: ({ id, type = "applicantReviewed", now }) => ({
      type,
      correlationId: id,
      applicantId: "applicant_sample",
      applicantActionId: type.startsWith("applicantAction") ? "action_sample" : undefined,
      externalUserId: "user_sample",
      ...(type.endsWith("Reviewed")
        ? { reviewStatus: "completed", reviewResult: { reviewAnswer: "GREEN" } }
        : { reviewStatus: "pending" }),
      createdAtMs: now.toISOString().replace("T", " ").slice(0, -1),
    }),
    headers: () => ({ "x-payload-digest-alg": "HMAC_SHA256_HEX" }),
  },
});
