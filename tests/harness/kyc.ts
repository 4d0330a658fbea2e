import { KYC_SECRET } from "./in-config.ts";

export { KYC_SECRET, kyc } from "./in-config.ts";

/** Declares `kyc` in a config that is given as text. */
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
