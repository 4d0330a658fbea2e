export type { Outcome } from "./accept.ts";
export type { BodyCollector, BodyProblem } from "./body-collector.ts";
export { CatchUpError } from "./catch-up/catch-up-error.ts";
export { type CatchUpJob, listPage, storeMissing } from "./catch-up/catch-up-page.ts";
export { type Intake, type IntakeOptions, openIntake } from "./open-intake.ts";
export type { IncomingRequest } from "./receive.ts";
export { type Answer, BODY_CONSUMED, UNKNOWN_SOURCE, unavailable, unknownSource } from "./replies.ts";
export { storeTrusted, type TrustedEvent } from "./store-trusted.ts";
