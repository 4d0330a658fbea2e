// The sources that have been deployed. A source stays recorded when it leaves the config, until an operator retires it.

import { type EventId, invalidConfig, pathOf, type Source } from "@hookwell/core";
import { eq } from "drizzle-orm";
import type { Queryable } from "../connect.ts";
import { isLive } from "../processes/presence.ts";
import { sources } from "../schema/definitions.ts";
import { e, p, s } from "../sql/aliases.ts";
import { isAnyOf, NOW } from "../sql/conditions.ts";
import { fragment } from "../sql/fragment.ts";
import {
  assignments,
  fields,
  fromExcluded,
  insertSelect,
  listOf,
  pick,
  pickLike,
  type RowOf,
  rowsAs,
} from "../sql/lists.ts";
import { IS_KNOWN_LIVE } from "./modes.ts";

const RECORDED = {
  ...pick(s, "name", "provider", "path"),
  hasEvents: fragment<boolean>`
    (select ${e.id} from ${e} where ${e.source} = ${s.name} order by ${e.source}, ${e.id} limit 1) is not null`,
  /** Set while dispatch waits for a reindex: how many events it has read, and the event at which it stopped. */
  reindex: fragment<{ read: number; stoppedAtEventId: EventId | null } | null>`
    case when ${s.reading} is distinct from ${s.indexedReading} and ${s.reading} is not null then json_build_object(
      'read', coalesce(${s.reindex} -> 'counts' -> 'read', '0'), 'stoppedAtEventId', ${s.stoppedAtEventId}::text
    ) end`,
  isKnownLive: IS_KNOWN_LIVE,
  /** The API versions in which one event has arrived during the last day. */
  mixedVersions: fragment<string[] | null>`
    case when ${s.mixedVersionsAt} > now() - interval '1 day' then ${s.mixedVersions} end`,
  /** The hosts of the live workers and ingests that have it. */
  hosts: fragment<string[]>`array(
    select distinct ${p.host} from ${p}
    where ${isLive} and (${p.deploys} ? ${s.name} or ${s.name} = any (${p.sources})) order by 1
  )`,
};

export type RecordedSource = RowOf<typeof RECORDED>;

export async function listRecordedSources(sql: Queryable): Promise<RecordedSource[]> {
  return sql.select(RECORDED).from(s).orderBy(s.name);
}

/**
 * Keys and entities are stored under a source's name, so under a new name retries would be handled again and an older
 * status could win. A rename shows as a new source in place of one with the same provider or path.
 */
export async function refuseRenamedSources(sql: Queryable, deployed: readonly Source[]): Promise<void> {
  const recorded = await listRecordedSources(sql);
  const missing = recorded.filter(({ name, hasEvents }) => hasEvents && !deployed.some((one) => one.name === name));
  for (const source of deployed.filter(({ name }) => !recorded.some((one) => one.name === name))) {
    const path = pathOf(source);
    const former = missing.find((one) => one.provider === source.provider.name || (one.path ?? one.name) === path);
    if (!former) continue;
    throw invalidConfig(
      [
        `The source "${source.name}" is new, and "${former.name}", which has stored events, is not in the config. ` +
          "If it was renamed, retries would be handled again and an older status could win. Do one of these:",
        `- To change only the URL, keep the name "${former.name}" and set path: "${path}".`,
        `- To start afresh and delete its data, run \`hookwell sources retire ${former.name}\` against \`hookwell admin\`.`,
        "- If they are different sources, have both in the config for one deploy.",
      ].join("\n"),
    );
  }
}

export async function recordSources(sql: Queryable, deployed: readonly Source[]): Promise<void> {
  const columns = pick(sources, "name", "provider", "path");
  const rows = deployed.map((source) => ({ name: source.name, provider: source.provider.name, path: pathOf(source) }));
  const given = rowsAs("given", rows, columns);
  await sql`
    ${insertSelect(sources, pickLike(given, columns))} from ${given}
    except select ${listOf(columns)} from ${sources}
    order by 1
    on conflict (${sources.name}) do update set ${assignments(sources, fromExcluded(sources, "provider", "path"))}`;
  const keyed = deployed.filter(({ options }) => options.key).map(({ name }) => name);
  const hasOwnKey = isAnyOf(s.name, keyed);
  const names = rows.map(({ name }) => name);
  await sql
    .update(s)
    .set({ ownKeysAfterId: fragment`case when ${hasOwnKey} then (select coalesce(max(${e.id}), 0) from ${e}) end` })
    .where(fragment`${isAnyOf(s.name, names)} and (${hasOwnKey}) = (${s.ownKeysAfterId} is null)`);
}

/** Refuses a rename, and records the sources. If they are recorded already, as at most starts, it costs one read. */
export async function ensureSourcesRecorded(sql: Queryable, deployed: readonly Source[]): Promise<void> {
  const recorded = await sql`select ${fields(pick(s, "name", "provider", "path", "ownKeysAfterId"))} from ${s}`;
  const byName = new Map(recorded.map((row) => [row.name, row]));
  function isRecorded(source: Source): boolean {
    const row = byName.get(source.name);
    const hasSameKeys = (row?.ownKeysAfterId === null) === !source.options.key;
    return row?.provider === source.provider.name && row.path === pathOf(source) && hasSameKeys;
  }
  if (deployed.every(isRecorded)) return;
  await refuseRenamedSources(sql, deployed);
  await recordSources(sql, deployed);
}

/** The deliveries after this event were stored under keys from the source's `key` option. */
export async function readOwnKeysAfterId(sql: Queryable, source: string) {
  const [row] = await sql.select({ id: s.ownKeysAfterId }).from(s).where(eq(s.name, source));
  return row?.id;
}

export async function noteMixedVersions(sql: Queryable, source: string, mixedVersions: string[]): Promise<void> {
  await sql.update(s).set({ mixedVersions, mixedVersionsAt: NOW }).where(eq(s.name, source));
}

/** Returns the time before which an event that is not stored may still have been handled, if any key was pruned. */
export async function readKeysPrunedUntilMs(sql: Queryable, source: string): Promise<number | undefined> {
  const [row] = await sql.select({ until: s.keysPrunedUntil }).from(s).where(eq(s.name, source));
  return row?.until?.getTime();
}
