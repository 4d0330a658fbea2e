// A run's `idempotencyKey` is derived from what the run is about, and not drawn at random. So if Hookwell's database is
// restored from an older backup and the vendor sends an event again, the new run has the key of the one that was lost.
// The app's receipts, and other services, then know it as a repeat.
import { installation } from "../../schema/definitions.ts";
import { events } from "../../schema/events.ts";
import { runs } from "../../schema/runs.ts";
import { aliasOf, fragment, type Value } from "../../sql/fragment.ts";
import { list } from "../../sql/lists.ts";

const keyed = aliasOf(events, "keyed");
const earlier = aliasOf(runs, "earlier");

interface KeyParts {
  eventId: Value;
  handler: Value;
  /** Null for `onEvery`. */
  entityVersion: Value;
}

/** A hash of the parts, of which one must be secret. It has the form of a version 4 UUID, which some services require. */
export function keyFrom(...parts: Value[]) {
  const digest = fragment`encode(sha256(convert_to(json_build_array(${list(...parts)})::text, 'UTF8')), 'hex')`;
  return fragment<string>`overlay(overlay(left(${digest}, 32) placing '4' from 13) placing '8' from 17)::uuid`;
}

function deriveKey({ eventId, handler, entityVersion }: KeyParts, earlierRuns: Value) {
  const secret = fragment`(select ${installation.id} from ${installation})`;
  const run = [fragment`(${handler})::text`, fragment`(${entityVersion})::bigint`, earlierRuns];
  const key = keyFrom(secret, keyed.source, keyed.tenant, keyed.key, ...run);
  return fragment<string>`(select ${key} from ${keyed} where ${keyed.id} = ${eventId})`;
}

/** For dispatch, which makes an event's first run for each handler. */
export const keyOfFirstRun = (run: KeyParts) => deriveKey(run, fragment`0`);

/** The count of earlier runs gives a replay of a finished run a new key, and any first run the key that dispatch would. */
export const keyOfNextRun = (run: KeyParts) =>
  deriveKey(
    run,
    fragment`(select count(*) from ${earlier} where ${earlier.eventId} = ${run.eventId} and ${earlier.handler} || '' = ${run.handler})`,
  );
