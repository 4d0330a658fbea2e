import type { AdminUser, Role } from "@hookwell/core";
import { OperationError } from "@hookwell/operations";

/** The one place that refuses a role. */
export function authorize(actor: AdminUser, needed: Role): void {
  if (needed === "viewer" || actor.role === "operator") return;
  throw new OperationError(
    "forbidden",
    `That needs the operator role, and ${actor.name} is a viewer. A viewer cannot make changes or read payloads.`,
  );
}
