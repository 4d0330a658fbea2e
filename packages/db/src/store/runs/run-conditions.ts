import { runs } from "../../schema/runs.ts";
import { r } from "../../sql/aliases.ts";
import { aliasOf, fragment } from "../../sql/fragment.ts";

const later = aliasOf(runs, "later");

/** A condition on `r`: no replay has made a later run of the same handler and event. */
export const IS_LATEST_RUN = fragment<boolean>`not exists (
  select from ${later} where ${later.eventId} = ${r.eventId} and ${later.handler} = ${r.handler} and ${later.id} > ${r.id}
)`;
