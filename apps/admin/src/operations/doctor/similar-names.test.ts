import { expect, test } from "vitest";
import { findSimilarPattern } from "./similar-names.ts";

const types = ["invoice.paid", "invoice.created", "verification.status_updated", "orders/create", "push"];

test.for([
  ["invoice.payed", "invoice.paid"],
  ["invoice.piad", "invoice.paid"],
  ["Verification.StatusUpdated", "verification.status_updated"],
  ["orders.created", "orders/create"],
  ["invoices.*", "invoice.*"],
  ["invoice", "invoice.*"],
  ["push.*", "push*"],
  ["invoice.updated", undefined],
  ["invoice.sent", undefined],
  ["charge.*", undefined],
  ["pull", undefined],
])("%s suggests %s", ([pattern, suggestion]) => {
  expect(findSimilarPattern(pattern, types)).toBe(suggestion);
});
