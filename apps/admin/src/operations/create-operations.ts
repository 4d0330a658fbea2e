import { planCancel } from "./changes/cancel.ts";
import { Changes } from "./changes/changes.ts";
import { planErase } from "./changes/erase.ts";
import { planPause, planRetire } from "./changes/handlers.ts";
import { planReplay } from "./changes/replay.ts";
import { planRetry } from "./changes/retry-rejections.ts";
import { planSeed } from "./changes/seed.ts";
import { diagnose } from "./doctor/diagnose.ts";
import { find, getEntity, listEntities } from "./entities.ts";
import { getEvent, getEventBody, listEvents } from "./events.ts";
import type { Operations } from "./operations.ts";
import { listHandlers, overview } from "./overview.ts";
import type { Parts } from "./parts.ts";
import { explainRejection, listRejections } from "./rejections.ts";

export function createOperations(parts: Parts): Operations {
  const changes = new Changes(parts);
  return {
    overview: (query) => overview(parts, query),
    find: (text) => find(parts, text),
    listEvents: (query) => listEvents(parts, query),
    getEvent: (id) => getEvent(parts, id),
    getEventBody: (id) => getEventBody(parts, id),
    listEntities: (query) => listEntities(parts, query),
    getEntity: (name) => getEntity(parts, name),

    listHandlers: () => listHandlers(parts),
    pause: changes.bulk(planPause(true)).start,
    resume: changes.bulk(planPause(false)).start,
    retire: changes.bulk(planRetire),
    replay: changes.bulk(planReplay),
    cancel: changes.bulk(planCancel),
    seed: changes.bulk(planSeed),
    erase: changes.bulk(planErase),

    listRejections: (query) => listRejections(parts, query),
    explainRejection: (id) => explainRejection(parts, id),
    retryRejections: changes.bulk(planRetry),

    listChanges: (query) => changes.list(query),
    getChange: (id) => changes.get(id),
    doctor: () => diagnose(parts),
    close: () => changes.close(),
  };
}
