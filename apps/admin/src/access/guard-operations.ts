import type { AdminUser } from "@hookwell/core";
import type { Parts } from "@hookwell/operations";
import { recordPayloadRead } from "@hookwell/operations";
import type { Operations } from "../operations/operations.ts";
import { authorize } from "./authorize.ts";
import { RULES, type Rule } from "./rules.ts";

type Call = (...input: unknown[]) => unknown;

function guardCall({ sql, config }: Parts, actor: AdminUser, rule: Rule<unknown>, call: Call): Call {
  return async (...input) => {
    authorize(actor, rule.role);
    const result = await call(...input);
    if (actor.role !== "operator") return rule.hide ? rule.hide(result) : result;
    const read = rule.record?.(input[0]);
    // Without the admin option everyone has the same name, so a record of each page view would tell nothing.
    const isWorthRecording = read && config.admin !== undefined;
    // Awaited, so that no payload leaves without its record.
    if (isWorthRecording) await recordPayloadRead(sql, { ...read, actor: actor.name });
    return result;
  };
}

const mapValues = <From>(object: Record<string, From>, map: (value: From, name: string) => unknown) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, map(value, name)]));

/** Returns the same operations, each behind its rule for this actor. */
export function guardOperations(parts: Parts, actor: AdminUser, operations: Operations): Operations {
  // The types of RULES tie each rule to its operation. Here all are treated alike, which those types cannot express.
  const untyped = operations as unknown as Record<string, Call | Record<string, Call>>;
  const guarded = mapValues(untyped, (operation, name) => {
    const guard = (call: Call) => guardCall(parts, actor, RULES[name as keyof Operations] as Rule<unknown>, call);
    return typeof operation === "function" ? guard(operation) : mapValues(operation, guard);
  });
  return guarded as unknown as Operations;
}
