// The console, the API and the command line all call operations through this file, so none of them checks a role itself.
import type { AdminUser } from "@hookwell/core";
import { Changes, type Operation, type Parts, recordPayloadRead, type Upload } from "@hookwell/operations";
import { authorize } from "../access/authorize.ts";
import { DEFINITIONS, WORDINGS } from "./list.ts";

type Method<Definition> = Definition extends { steps: infer Steps }
  ? { [Step in keyof Steps]: Method<Steps[Step]> }
  : Definition extends Operation<infer Input, infer Result>
    ? (input: Input) => Promise<Result>
    : never;

/** Everything that one user can do, as far as their role allows. Lists are sorted newest first. */
export type Operations = { [Name in keyof typeof DEFINITIONS]: Method<(typeof DEFINITIONS)[Name]> };

/** What one admin process has for all its users. */
export interface SharedOperations {
  as(actor: AdminUser): Operations;
  call(
    actor: AdminUser,
    operation: Operation,
    input: unknown,
    request?: { upload?: Upload; signal?: AbortSignal },
  ): Promise<unknown>;
  /** Interrupts the changes under way, after their current batch. Call it before closing the database. */
  close(): Promise<void>;
}

const mapValues = <From>(object: Record<string, From>, map: (value: From) => unknown) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, map(value)]));

export function createOperations(parts: Parts): SharedOperations {
  const changes = new Changes(parts, WORDINGS);

  const call: SharedOperations["call"] = async (
    actor,
    { role, call, hide, reads, eventRead },
    input,
    { upload, signal } = {},
  ) => {
    authorize(actor, role);
    const result = await call({ ...parts, actor: actor.name, changes, signal }, input as never, upload);
    if (actor.role !== "operator") return hide ? hide(result) : result;
    // Without the admin option everyone has the same name, so a record of each page view would tell nothing.
    if (parts.config.admin === undefined) return result;
    const events = [eventRead?.(result) ?? []].flat();
    const requests = reads ? [{ [reads]: Object(input).id }] : events.map((event) => ({ event }));
    // Awaited, so that no payload leaves without its record.
    for (const request of requests) await recordPayloadRead(parts.sql, { actor: actor.name, action: "read", request });
    return result;
  };

  function as(actor: AdminUser): Operations {
    const bind = (operation: Operation) => (input: unknown) => call(actor, operation, input);
    return mapValues(DEFINITIONS, (one) => ("steps" in one ? mapValues(one.steps, bind) : bind(one))) as Operations;
  }

  return { as, call, close: () => changes.close() };
}
