export { eraseBatch } from "./erase-events.ts";
export { eraseChange } from "./operation.ts";
export { listErasable } from "./person-events.ts";
