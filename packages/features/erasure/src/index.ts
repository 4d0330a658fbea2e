export { describeErasure, eraseChange } from "./operation.ts";
export { eraseBatch, listErasable } from "./person-events.ts";
