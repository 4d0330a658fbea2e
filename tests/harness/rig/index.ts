export * from "./command.ts";
export * from "./post.ts";
export * from "./program.ts";
export * from "./redis.ts";
export * from "./relay.ts";
export * from "./rig.ts";
export * from "./wait.ts";
