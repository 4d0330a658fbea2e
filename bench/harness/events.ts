import { randomBytes } from "node:crypto";
import { signDelivery } from "@hookwell/local";
import { toden } from "@hookwell/providers";
import { SECRET, STATUSES, tenantSecret } from "../settings.ts";

export const ENTITIES = 5000;
export const STATUS_UPDATED = "verification.status_updated";

const kyc = toden("kyc", { secrets: SECRET });
const kycWithTenants = toden("kyc", { tenants: { secrets: tenantSecret } });

/** Brings a body to 1 KB. */
const FILLER = randomBytes(400).toString("hex");

export interface StatusEvent {
  id: string;
  entity: string;
  status: string;
  changedAt: string;
}

/** The id is in the body too, or events of one moment would be duplicates by their digest. */
export function statusBody({ id, entity, status, changedAt }: StatusEvent, filler = FILLER): string {
  const summary = { reference: id, detail: filler };
  return JSON.stringify({ verificationId: entity, status, changedAt, externalUserId: `user_${entity}`, summary });
}

let made = 0;

/** Ids are scattered, as a vendor's are, so that the index on them is not only written at its end. */
export function nextEvent(entity = `ver_${(made * 7919) % ENTITIES}`): StatusEvent {
  const id = `evt_${Math.floor(Math.random() * 2 ** 32).toString(16)}_fill_${made++}`;
  const changedAt = new Date().toISOString().replace("Z", `${String(made % 1000).padStart(3, "0")}Z`);
  return { id, entity, changedAt, status: STATUSES[Math.floor(Math.random() * STATUSES.length)] as string };
}

export function sign(event: StatusEvent, { secrets = SECRET, filler = FILLER, type = STATUS_UPDATED } = {}) {
  return signDelivery(kyc, { id: event.id, type, body: statusBody(event, filler), secrets });
}

export function signAsTenant(event: StatusEvent, tenant: string) {
  const draft = { id: event.id, type: STATUS_UPDATED, body: statusBody(event) };
  return signDelivery(kycWithTenants, { ...draft, tenant, secrets: tenantSecret(tenant) });
}
