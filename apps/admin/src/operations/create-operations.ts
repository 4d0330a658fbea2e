import { catchUpChange } from "@hookwell/catch-up";
import { eraseChange } from "@hookwell/erasure";
import type { Parts } from "@hookwell/operations";
import { ChangeRunner } from "@hookwell/operations";
import { refreshChange } from "@hookwell/refresh";
import { reindexChange } from "@hookwell/reindex";
import { exportEvents, importLines, previewImport } from "@hookwell/transfer";
import { guardOperations } from "../access/guard-operations.ts";
import { cancelChange } from "./changes/cancel.ts";
import { Changes } from "./changes/changes.ts";
import { pauseChange, retireChange } from "./changes/handlers.ts";
import { replayChange } from "./changes/replay.ts";
import { retireSourceChange } from "./changes/retire-source.ts";
import { retryChange } from "./changes/retry-rejections.ts";
import { seedChange } from "./changes/seed.ts";
import { listDeadGroups } from "./dead-runs.ts";
import { diagnose } from "./doctor/diagnose.ts";
import { getEntity, listEntities } from "./entities.ts";
import { getEvent, getEventBody, listEvents } from "./events.ts";
import type { Operations, SharedOperations } from "./operations.ts";
import { listHandlers, overview } from "./overview.ts";
import { explainRejection, listRejections } from "./rejections.ts";
import { find } from "./search.ts";
import { getTenant } from "./tenants.ts";

function unguarded(parts: Parts, runner: ChangeRunner, actor: string): Operations {
  const changes = new Changes(parts, runner, actor);
  return {
    overview: (query) => overview(parts, query),
    find: (text) => find(parts, text),
    listEvents: (query) => listEvents(parts, query),
    getEvent: (id) => getEvent(parts, id),
    getEventBody: (id) => getEventBody(parts, id),
    listEntities: (query) => listEntities(parts, query),
    getEntity: (name) => getEntity(parts, name),
    getTenant: (query) => getTenant(parts, query),

    listHandlers: () => listHandlers(parts),
    listDeadGroups: (query) => listDeadGroups(parts, query),
    pause: changes.bulk(pauseChange(true)).start,
    resume: changes.bulk(pauseChange(false)).start,
    retire: changes.bulk(retireChange),
    retireSource: changes.bulk(retireSourceChange),
    replay: changes.bulk(replayChange),
    cancel: changes.bulk(cancelChange),
    catchUp: changes.bulk(catchUpChange),
    seed: changes.bulk(seedChange),
    erase: changes.bulk(eraseChange),
    reindex: changes.bulk(reindexChange),
    refreshEntity: changes.bulk(refreshChange).start,

    exportEvents: (filters) => exportEvents(parts, actor, filters),
    importEvents: {
      preview: (query, lines) => previewImport(parts, query, lines),
      start: async (query, lines) => changes.get(await importLines(parts, actor, query, lines)),
    },

    listRejections: (query) => listRejections(parts, query),
    explainRejection: (id) => explainRejection(parts, id),
    retryRejections: changes.bulk(retryChange),

    listChanges: (query) => changes.list(query),
    getChange: (id) => changes.get(id),
    finishChange: (id) => changes.finish(id),
    getPreview: (name) => changes.getPreview(name),
    doctor: () => diagnose(parts),
  };
}

export function createOperations(parts: Parts): SharedOperations {
  const runner = new ChangeRunner(parts);
  return {
    as: (actor) => guardOperations(parts, actor, unguarded(parts, runner, actor.name)),
    close: () => runner.close(),
  };
}
