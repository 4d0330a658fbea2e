export {
  type AskParts,
  askVendor,
  type CallFailure,
  findApiVersion,
  isFailure,
  prepareQuestion,
  startClock,
} from "./ask-vendor.ts";
export { checkRefresh } from "./checks.ts";
export { refreshLoops } from "./loops.ts";
export { refreshChange } from "./operation.ts";
export { readAskedWait, settlePause } from "./pauses.ts";
export { describeNotice } from "./planned-notices.ts";
export { describeRefreshing, refreshStanding } from "./standing.ts";
export { type FetchedAnswer, storeAnswers } from "./store-answers.ts";
