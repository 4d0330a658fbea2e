import { test } from "vitest";
import { runCrashTest } from "../../chaos/crash-test.ts";
import { missingPrograms } from "../../chaos/faults/infrastructure.ts";
import { withRig } from "../harness/rig/index.ts";
import { BACKENDS } from "../harness/stack.ts";

// One run keeps two cores busy, and its senders go on until it ends. So two side by side would take longer than in turn.
test.for(BACKENDS)(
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
