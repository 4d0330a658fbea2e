// Who may call each operation. The console, the API and the command line all go through these rules, so none of them
// checks a role itself. An operation that is missing here does not compile.
import type { Role } from "@hookwell/core";
import type { PayloadRead } from "@hookwell/operations";
import type { Operations } from "../operations/operations.ts";
import { hideDeadErrors, hideEventContent, hideRejectionContent } from "./hide.ts";

export interface Rule<Input = never, Result = unknown> {
  /** The lowest role that may call the operation. */
  role: Role;
  /** Removes the bodies, headers and error messages from a result that goes to a viewer. */
  hide?(result: Result): Result;
  /** What the audit records when an operator gets the result. Changes record themselves. */
  record?(input: Input): Omit<PayloadRead, "actor">;
}

type RuleFor<Operation> = Operation extends (input: infer Input) => infer Result
  ? Rule<Input, Awaited<Result>>
  : Pick<Rule, "role">;

/** Only for a result that can hold no body, header or error message. */
const forEveryone = { role: "viewer" } as const;
/** For a change, this covers its preview too. */
const forOperators = { role: "operator" } as const;

const readOf = (kind: string) => (id: string) => ({ action: "read" as const, request: { [kind]: id } });

export const RULES: { [Name in keyof Operations]-?: RuleFor<Operations[Name]> } = {
  overview: { ...forEveryone, hide: (overview) => ({ ...overview, deadGroups: hideDeadErrors(overview.deadGroups) }) },
  find: forEveryone,
  listEvents: forEveryone,
  getEvent: { ...forEveryone, hide: hideEventContent, record: readOf("event") },
  getEventBody: { ...forOperators, record: readOf("event") },
  listEntities: forEveryone,
  getEntity: forEveryone,
  getTenant: forEveryone,

  listHandlers: forEveryone,
  listDeadGroups: { ...forEveryone, hide: (dead) => ({ ...dead, groups: hideDeadErrors(dead.groups) }) },
  pause: forOperators,
  resume: forOperators,
  retire: forOperators,
  retireSource: forOperators,
  replay: forOperators,
  cancel: forOperators,
  catchUp: forOperators,
  seed: forOperators,
  erase: forOperators,
  reindex: forOperators,
  refreshEntity: forOperators,

  // An export keeps its own audit record, which counts the events as they leave.
  exportEvents: forOperators,
  importEvents: forOperators,

  listRejections: forEveryone,
  explainRejection: { ...forEveryone, hide: hideRejectionContent, record: readOf("rejection") },
  retryRejections: forOperators,

  listChanges: forEveryone,
  getChange: forEveryone,
  finishChange: forOperators,
  getPreview: forOperators,
  doctor: forEveryone,
};
