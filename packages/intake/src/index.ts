export type { Outcome } from "./accept.ts";
export type { BodyCollector, BodyProblem } from "./body-collector.ts";
export { type Intake, type IntakeOptions, openIntake } from "./open-intake.ts";
export type { IncomingRequest } from "./receive.ts";
export { type Answer, BODY_CONSUMED, UNKNOWN_SOURCE, unavailable, unknownSource } from "./replies.ts";
export { storeTrusted, type TrustedEvent, withoutErased } from "./store-trusted.ts";
export { findTakenByOthers, storeForEachTenant } from "./tenants/shared-keys.ts";
export { findStoredTenantId } from "./tenants/stored-id.ts";
