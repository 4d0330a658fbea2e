export { AppClient } from "./app/app-client.ts";
export { AppTransaction } from "./app/app-transaction.ts";
export { isAboutEndedTransaction } from "./client-errors.ts";
export { confirmClaim } from "./confirm-claim.ts";
export { type HandlerPool, openHandlerPool } from "./handler-pool.ts";
export type {
  AttemptedRun,
  AttemptSignal,
  EnqueuedTasks,
  HandlerTransaction,
  HandlerTransactionOptions,
} from "./handler-transaction.ts";
export { PoolShares } from "./pool-shares.ts";
export { DIALECTS } from "./receipts/dialects.ts";
export { RunTransaction } from "./run-transaction.ts";
export { reportToOwningRun } from "./stray-errors.ts";
export { UnawaitedWork } from "./unawaited-work.ts";
