import { type Content, defineProvider, type EntityUpdate, type Mode, type Payload } from "@hookwell/core";
import { prefixed } from "../subjects.ts";
import { appOf, decode, environmentOf } from "./notification.ts";
import { signature } from "./signature.ts";

const RENEWING = "Auto-Renewable Subscription";

const STATUSES = new Map([
  [1, "active"],
  [2, "expired"],
  [3, "billing_retry"],
  [4, "grace_period"],
  [5, "revoked"],
]);

/** These carry the transaction that the refund is about, which need not be the subscription's newest. */
const ABOUT_A_REFUND = new Set(["CONSUMPTION_REQUEST", "REFUND", "REFUND_DECLINED", "REFUND_REVERSED"]);

function mode({ payload }: Content): Mode | undefined {
  if (payload.notificationType === "TEST") return "test";
  const environment = environmentOf(payload);
  if (environment === "Sandbox") return "test";
  return environment === "Production" ? "live" : undefined;
}

function entity({ payload }: Content): EntityUpdate | undefined {
  const { status, transactionInfo: transaction, renewalInfo: renewal, environment } = Object(payload.data) as Payload;
  if (!transaction) return undefined;
  const state = {
    id: transaction.originalTransactionId,
    // Apple does not promise that the ids of its two environments differ.
    scope: environment === "Sandbox" ? "sandbox" : undefined,
    changedAt: payload.signedDate,
  };
  if (status == null) {
    if (transaction.type === RENEWING) return undefined;
    return { kind: "purchase", status: transaction.revocationDate ? "revoked" : "purchased", ...state };
  }
  const word = STATUSES.get(status) ?? status;
  // The refund of an earlier period changes no status. As the newest event, it would show an old product and expiry.
  const isEarlier = ABOUT_A_REFUND.has(payload.notificationType) && transaction.expiresDate < renewal?.renewalDate;
  return isEarlier && word !== "revoked" ? undefined : { kind: "subscription", status: word, ...state };
}

function subject({ payload }: Content) {
  const { transactionInfo: transaction, renewalInfo: renewal, appTransactionInfo } = appOf(payload);
  return [
    transaction?.appAccountToken ?? renewal?.appAccountToken,
    // The token is there only if your app set it.
    prefixed("transaction", transaction?.originalTransactionId),
    prefixed("app_transaction", (transaction ?? appTransactionInfo)?.appTransactionId),
  ];
}

/**
 * App Store Server Notifications, version 2. The source's secrets are the bundle ids of the apps that it accepts.
 *
 * The key is `notificationUUID`. Apple repeats `CONSUMPTION_REQUEST` with new ids, and sends nothing when a
 * non-renewing subscription ends. The subject is `appAccountToken`, and also `transaction:<originalTransactionId>` and
 * `app_transaction:<appTransactionId>`.
 *
 * Ingest makes no request to Apple, and so does not check for revoked certificates. After an outage, you can post each
 * `signedPayload` from Apple's Get Notification History, with a `toleranceSeconds` that covers its age.
 *
 * In tests, give the decoded notification as `payload`. A root certificate in PEM among the secrets is trusted like
 * Apple's, so keep it out of production.
 *
 * Checked against `SignedDataVerifier` of `@apple/app-store-server-library` 3.1.0, offline, in the tests. That
 * library's signed test notifications, certificate chains and example payloads. 18 notifications that Apple signed,
 * from public repositories: 17 verify with the pinned root, and one from 2022 is refused because it has no
 * `signedDate`.
 *
 * @example
 * appStore("ios", { secrets: "com.example.app", appAppleId: "1234567890" });
 */
export const appStore = defineProvider({
  name: "appStore",
  version: 1,
  options: { appAppleId: "text" },
  signature,
  // A retry keeps its signedDate, and the last one comes after 157 hours.
  toleranceSeconds: 8 * 86_400,
  // The body is parsed before it is verified. Apple sends about 20 KB.
  maxBodyBytes: 256 * 1024,
  decode,
  key: ({ payload }) => payload.notificationUUID,
  // Without the subtype, or a handler for DID_RENEW would miss the renewals that have one.
  type: ({ payload }) => payload.notificationType,
  mode,
  entityKinds: ["subscription", "purchase"],
  entity,
  subject,
  sample: {
    payload: ({ id, type = "DID_RENEW", now }) => ({
      notificationType: type,
      notificationUUID: id,
      version: "2.0",
      signedDate: now.getTime(),
      data: {
        bundleId: "com.example.app",
        status: 1,
        transactionInfo: {
          originalTransactionId: "1001",
          transactionId: "1002",
          productId: "monthly",
          type: RENEWING,
          expiresDate: now.getTime() + 30 * 86_400_000,
        },
        renewalInfo: { originalTransactionId: "1001", autoRenewProductId: "monthly", autoRenewStatus: 1 },
      },
    }),
  },
});
