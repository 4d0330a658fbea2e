import { test } from "vitest";
import { runCrashTest } from "../../chaos/crash-test.ts";
import { missingPrograms } from "../../chaos/faults/infrastructure.ts";
import { withRig } from "../harness/rig/index.ts";
import { BACKENDS } from "../harness/stack.ts";

// A run spends much of its time waiting for a fault to end, so the two backends run side by side.
test.concurrent.for(BACKENDS)(
  "nothing is lost, doubled or wrong, and no restart is needed, under every kind of fault on the %s queue",
  { timeout: 480_000 },
  async (backend, { expect, onTestFinished }) => {
    // One of the two runs has encryption on, and replaces its key while the faults strike.
    const encrypt = backend === "postgres";
    const { findings, faults, effects, rotation } = await withRig((rig) => {
      onTestFinished(() => rig.close());
      return runCrashTest(rig, { seed: 1, backend, seconds: 5, rate: 60, encrypt });
    });

    expect(findings).toEqual([]);
    if (process.env.CI === "true") expect(missingPrograms()).toEqual([]);
    if (missingPrograms().length === 0) {
      expect(faults.filter((fault) => fault.midWork > 0)).toHaveLength(backend === "redis" ? 25 : 22);
    }
    expect([...effects.values()]).not.toContain(0);
    if (encrypt) expect(rotation.before).toBeGreaterThan(0);
  },
);
