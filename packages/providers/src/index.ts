export { finlight } from "./finlight.ts";
export { mailland } from "./mailland.ts";
export { toden } from "./toden.ts";
