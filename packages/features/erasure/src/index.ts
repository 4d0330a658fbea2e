export { describeErasure, eraseChange } from "./operation.ts";
export { eraseBatch, listErasable } from "./queries.ts";
