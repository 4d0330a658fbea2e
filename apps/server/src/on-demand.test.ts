import { SetupError } from "@hookwell/core";
import { expect, test, vi } from "vitest";
import { OnDemand } from "./on-demand.ts";

test("a part whose set-up fails after it has started is stopped, and the next request starts it again", async () => {
  const mistake = new SetupError("Run the migration.");
  const setUp = vi.fn(async () => {});
  setUp.mockRejectedValueOnce(new Error("Postgres is unreachable.")).mockRejectedValueOnce(mistake);
  const warn = vi.fn();
  const stopped: number[] = [];
  let starts = 0;
  const part = new OnDemand(warn, async (lifecycle) => {
    const start = ++starts;
    lifecycle.onStop(async () => stopped.push(start));
    await lifecycle.setUpOrKeepTrying(setUp, () => {});
    return start;
  });
  const request = () => part.use(60_000, async (start) => start);

  await part.start();
  await expect.poll(() => stopped).toEqual([1]);
  expect(warn.mock.calls).toEqual([[mistake]]);
  expect(await Promise.all([request(), request()])).toEqual([2, 2]);

  await part.stop();
  expect([await request(), stopped]).toEqual([undefined, [1, 2]]);
});
