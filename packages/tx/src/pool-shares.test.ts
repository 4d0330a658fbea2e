import { expect, test } from "vitest";
import { PoolShares } from "./pool-shares.ts";

async function admitted(shares, handler, count) {
  const leaves = [];
  for (let n = 0; n < count; n++)
    shares.admit(handler, new AbortController().signal).then((leave) => leaves.push(leave));
  await new Promise(setImmediate);
  return leaves;
}

test("a lone handler gets the whole pool", async () => {
  expect(await admitted(new PoolShares(4, ["a"]), "a", 9)).toHaveLength(4);
});

test("a busy handler leaves one connection for each other, up to half the pool", async () => {
  const shares = new PoolShares(4, ["a", "b", "c", "d"]);
  const busy = await admitted(shares, "a", 9);
  expect(busy).toHaveLength(2);
  expect(await admitted(shares, "b", 1)).toHaveLength(1);
  busy[0]();
  await new Promise(setImmediate);
  expect(await admitted(shares, "c", 1)).toHaveLength(1);
});

test("a run that times out stops waiting, and takes no share", async () => {
  const shares = new PoolShares(1, ["a"]);
  const [leave] = await admitted(shares, "a", 1);
  const controller = new AbortController();
  const waiting = shares.admit("a", controller.signal);
  controller.abort(new Error("late"));
  await expect(waiting).rejects.toThrow("late");
  leave();
  expect(await admitted(shares, "a", 1)).toHaveLength(1);
});
