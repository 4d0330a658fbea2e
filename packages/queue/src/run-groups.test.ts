import { expect, test } from "vitest";
import { jobsFor, MAX_GROUP_RUNS, workOn } from "./run-groups.ts";

const runs = (length) =>
  Array.from({ length }, (_, n) => ({ runId: `${n}`, eventId: "1", generation: 0, alone: false }));

test.each([1, 19, 20, 39, 40, 41, 333, 1000])("%i runs are each named once, by enough jobs for every slot", (count) => {
  const named = jobsFor(runs(count), 20).map(({ data }) => data.runs ?? [data]);
  expect(named.flat()).toEqual(runs(count));
  expect(named.length).toBeGreaterThanOrEqual(Math.min(count, 20));
  expect(Math.max(...named.map((group) => group.length))).toBeLessThanOrEqual(MAX_GROUP_RUNS);
});

test("the runs behind a slow one get jobs of their own, and are not started twice", async () => {
  const started = [];
  const added = [];
  let release;
  const split = new Promise((resolve) => (release = resolve));
  const work = async ({ runId }) => {
    started.push(runId);
    if (runId === "1") await split;
    return { kind: "completed", note: "done" };
  };
  await workOn({ runs: runs(4) }, { work, add: async (jobs) => release(added.push(...jobs)), isRateLimited: false });
  expect(started).toEqual(["0", "1"]);
  expect(added).toEqual(jobsFor(runs(4).slice(2)));
});
