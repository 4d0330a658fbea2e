export { AppTransaction } from "./app-transaction.ts";
export { checkAppDatabase } from "./check-app-database.ts";
export { isAboutEndedTransaction } from "./client-errors.ts";
export { type HandlerPool, openHandlerPool } from "./handler-pool.ts";
export type { AttemptSignal, HandlerTransaction } from "./handler-transaction.ts";
export { RunTransaction } from "./run-transaction.ts";
export { reportToOwningRun } from "./stray-errors.ts";
