import { test as base } from "vitest";
import { Rig } from "./rig/index.ts";

/** A `test` that is given a rig for servers of its own. Such tests can run side by side. */
export const test = base.extend<{ rig: Rig }>({
  // biome-ignore lint/correctness/noEmptyPattern: vitest reads a fixture's dependencies from this pattern
  async rig({}, use) {
    const rig = new Rig();
    await use(rig);
    await rig.close();
  },
});
