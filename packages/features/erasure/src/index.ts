export { eraseBatch } from "./erase-events.ts";
export { describeErasure, eraseChange } from "./operation.ts";
export { listErasable } from "./person-events.ts";
