export {
  eraseBatch,
  fileLaterEvents,
  listErasable,
  listUnnamedEvents,
  type Person,
  previewErasure,
  readCutoff,
  readSubjectEntities,
  readSubjectTenants,
  readUndispatched,
  withdrawEvents,
} from "./queries.ts";
