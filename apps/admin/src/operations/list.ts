import { backfillChange } from "@hookwell/backfill";
import { catchUpChange } from "@hookwell/catch-up";
import { eraseChange } from "@hookwell/erasure";
import { type AnyChange, AUDIT_WORDINGS, type DefinedOperation, type Wording } from "@hookwell/operations";
import { refreshChange } from "@hookwell/refresh";
import { reindexChange } from "@hookwell/reindex";
import { syncEntity, waitForEntity } from "@hookwell/sync";
import { exportOperation, followOperation, importOperation, importPreviewOperation } from "@hookwell/transfer";
import { finishChange, getChange, listChanges } from "./audit.ts";
import { cancelChange } from "./changes/cancel.ts";
import { pauseChange, resumeChange, retireChange } from "./changes/handlers.ts";
import { replayChange } from "./changes/replay.ts";
import { retireSourceChange } from "./changes/retire-source.ts";
import { retryChange } from "./changes/retry-rejections.ts";
import { retryRunsChange } from "./changes/retry-runs.ts";
import { seedChange } from "./changes/seed.ts";
import { listDeadGroups } from "./dead-runs.ts";
import { doctor } from "./doctor/diagnose.ts";
import { getEntity, listEntities } from "./entities.ts";
import { getEvent, getEventBody, listEvents } from "./events.ts";
import { getHandler } from "./handler.ts";
import { listHandlers } from "./handlers.ts";
import { overview } from "./overview.ts";
import { explainRejection, listRejections } from "./rejections.ts";
import { search } from "./search.ts";
import { getTenant } from "./tenants.ts";

/** Every operation, by its `operationId` in the API. Their commands are listed in this order. */
export const DEFINITIONS = {
  search,
  listEvents,
  getEvent,
  getEventBody,
  seed: seedChange,
  exportEvents: exportOperation,
  importEventsPreview: importPreviewOperation,
  importEvents: importOperation,
  listEntities,
  getEntity,
  refreshEntity: refreshChange,
  syncEntity,
  waitForEntity,
  getTenant,
  listHandlers,
  getHandler,
  pause: pauseChange,
  resume: resumeChange,
  retire: retireChange,
  retireSource: retireSourceChange,
  listRejections,
  explainRejection,
  retryRejections: retryChange,
  replay: replayChange,
  retry: retryRunsChange,
  cancel: cancelChange,
  erase: eraseChange,
  catchUp: catchUpChange,
  backfill: backfillChange,
  reindex: reindexChange,
  followEvents: followOperation,
  listChanges,
  getChange,
  finishChange,
  overview,
  listDeadGroups,
  doctor,
} satisfies Record<string, DefinedOperation | AnyChange>;

/** The help of each word that only groups commands. */
export const COMMAND_GROUPS: Record<string, string> = {
  events: "find, export or import events, or mark keys as handled",
  entities: "find the things that events describe",
  tenants: "check one customer's connection",
  handlers: "list, show, pause, resume and retire handlers",
  sources: "retire sources",
  rejections: "list, explain and retry refused deliveries",
};

/** How the audit describes each action. */
export const WORDINGS = new Map(
  [...Object.values(DEFINITIONS), ...AUDIT_WORDINGS].flatMap((one) =>
    one.action ? [[one.action, one as Wording | AnyChange] as const] : [],
  ),
);
