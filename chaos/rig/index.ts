export * from "./command.ts";
export * from "./post.ts";
export * from "./program.ts";
export * from "./rig.ts";
export * from "./wait.ts";
