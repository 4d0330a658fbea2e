export { exportOperation } from "./export-events.ts";
export type { CopiedPage, Copy } from "./follow/copy-page.ts";
export { Follower, type FollowObserver } from "./follow/follower.ts";
export { followOperation } from "./follow/operation.ts";
export { type FollowTarget, readFollowTarget } from "./follow/target.ts";
export { importOperation, importPreviewOperation } from "./import-events.ts";
