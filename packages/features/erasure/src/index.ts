export { eraseChange } from "./operation.ts";
export { readPerson } from "./person.ts";
export { listErasable } from "./person-events.ts";
