import { OperationError } from "./operation-error.ts";
import type { Operations } from "./operations.ts";
import type { Parts } from "./parts.ts";

export function createOperations(_parts: Parts): Operations {
  const absent = () => Promise.reject(new OperationError("unavailable", "This operation is not built yet."));
  const bulk = { preview: absent, start: absent };
  return {
    overview: absent,
    find: absent,
    listEvents: absent,
    getEvent: absent,
    getEventBody: absent,
    listEntities: absent,
    getEntity: absent,
    listHandlers: absent,
    pause: absent,
    resume: absent,
    retire: bulk,
    replay: bulk,
    cancel: bulk,
    seed: bulk,
    erase: bulk,
    listRejections: absent,
    explainRejection: absent,
    retryRejections: bulk,
    listChanges: absent,
    getChange: absent,
    doctor: absent,
    close: async () => {},
  };
}
