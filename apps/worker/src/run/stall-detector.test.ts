import { expect, test, vi } from "vitest";
import { StallDetector } from "./stall-detector.ts";

test("an attempt is a problem only from the end of its timeout and grace until it ends", async () => {
  const now = vi.spyOn(performance, "now").mockReturnValue(0);
  const stalls = new StallDetector(2000);
  let end;
  const result = new Promise((resolve) => (end = resolve));
  stalls.watch(() => ({ result, interrupt() {} }))({ name: "h", timeoutMs: 1000 }, []);
  now.mockReturnValue(3000);
  expect(stalls.problem()).toBeUndefined();
  now.mockReturnValue(4000);
  expect(stalls.problem()).toBe('An attempt of "h" has not ended, 3 s after its timeout.');
  end({ kind: "done" });
  await result;
  expect(stalls.problem()).toBeUndefined();
  now.mockRestore();
});
