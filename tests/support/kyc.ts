import { toden } from "hookwell/providers";

export const KYC_SECRET = "kyc-secret";

/** The source for signing. `KYC` declares the same one in a config. */
export const kyc = toden("kyc", { secrets: KYC_SECRET });
export const KYC = `const kyc = toden("kyc", { secrets: "${KYC_SECRET}" });`;

export const statusUpdate = (verificationId, status, changedAt, rest = {}) => ({
  payload: { verificationId, externalUserId: `user_${verificationId}`, status, changedAt },
  ...rest,
});

/** With no unique constraint, so that a doubled effect shows. */
export const createEffects = (sql) =>
  sql`create table effects (n serial, handler text, key text, entity text, status text, note text)`;

/** An enveloped event with no entity. */
export const plainEvent = (type, id, data = {}) => ({ payload: { id, event: type, data } });
