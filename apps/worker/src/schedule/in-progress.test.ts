import { expect, test } from "vitest";
import { InProgress } from "./in-progress.ts";

test.each(["abc", "acb", "bac", "bca", "cab", "cba"])("items that leave in the order %s leave the others", (order) => {
  const collection = new InProgress();
  const remove = { a: collection.add("a"), b: collection.add("b"), c: collection.add("c") };
  for (const [index, item] of [...order].entries()) {
    remove[item]();
    expect(collection.items.sort()).toEqual([...order.slice(index + 1)].sort());
    expect(collection.size).toBe(2 - index);
  }
});

test("removing an item a second time does not remove the one that took its place", () => {
  const collection = new InProgress();
  const remove = collection.add("first");
  remove();
  collection.add("second");
  remove();
  expect(collection.items).toEqual(["second"]);
});
