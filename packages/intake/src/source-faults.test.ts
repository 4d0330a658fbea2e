import { FAULT_MEMORY_MS } from "@hookwell/db";
import { expect, test } from "vitest";
import { SourceFaults } from "./source-faults.ts";

test("a fault is counted by source, and forgotten once it has stopped", () => {
  const faults = new SourceFaults();
  faults.note("kyc", { kind: "unavailable", cause: "keys" }, 0);
  faults.note("mail", { kind: "unavailable", cause: "provider" }, 0);
  faults.note("kyc", { kind: "unavailable", cause: "keys" }, 1000);
  faults.note("kyc", { kind: "unavailable", cause: "not_stored" }, 1000);
  expect(faults.current(1000)).toHaveLength(2);
  expect(faults.current(FAULT_MEMORY_MS + 1)).toEqual([{ source: "kyc", cause: "keys", count: 2 }]);
  expect(faults.current(FAULT_MEMORY_MS + 1001)).toEqual([]);
});
