import { expect, onTestFinished, test } from "vitest";
import { runCrashTest } from "../chaos/crash-test.ts";
import { withRig } from "../chaos/rig/index.ts";
import { BACKENDS } from "./support/stack.ts";

test.each(BACKENDS)(
  "nothing is lost, doubled or wrong under every kind of fault, on the %s queue",
  { timeout: 360_000 },
  async (backend) => {
    const { findings, faults, effects } = await withRig((rig) => {
      onTestFinished(() => rig.close());
      return runCrashTest(rig, { seed: 1, backend, seconds: 5, rate: 60 });
    });

    expect(findings).toEqual([]);
    expect(faults.filter((fault) => fault.midWork > 0)).toHaveLength(backend === "redis" ? 11 : 10);
    expect(effects).toBeGreaterThan(0);
  },
);
