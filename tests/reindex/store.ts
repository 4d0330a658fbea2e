// A real database without processes, so that a test can stop a reindex after any batch and dispatch events in between.

import * as db from "@hookwell/db";
import { eraseEvents } from "@hookwell/db";
import { listErasable, readPerson } from "@hookwell/erasure";
import { applyReindex, continueReindex, countKept, scanForReindex } from "@hookwell/reindex";
import { defineProvider, hmac } from "hookwell";
import { readEvent } from "../../packages/core/src/index.ts";
import { createStack } from "../harness/stack.ts";
import { NO_KEYS } from "../harness/store.ts";

export const at = (second) => new Date(Date.UTC(2026, 0, 1, 10, 0, second)).toISOString();

const signature = hmac({ algorithm: "sha256", encoding: "hex", header: "x-signature" });

export async function openStore(cleanUp) {
  const stack = await createStack({ config: "", backend: "postgres", cleanUp });
  const sql = db.openDatabase(stack.databaseUrl, { name: "test", connections: 4, timeoutSeconds: 60 });
  cleanUp(() => db.closeDatabase(sql));
  let sources = 0;

  /** A new source with one handler of each kind. `readWith` changes how it reads events from then on. */
  async function addSource(parts, options) {
    const name = `source-${++sources}`;
    const subscriptions = [
      { handler: `${name}-latest`, source: name, patterns: [], entityKind: "order", key: "" },
      { handler: `${name}-every`, source: name, patterns: ["*"], entityKind: null, key: "" },
    ];
    for (const { handler, patterns, entityKind } of subscriptions) {
      await sql`
        insert into hookwell_private.handlers (name, source, patterns, entity_kind)
        values (${handler}, ${name}, ${patterns}::text[], ${entityKind})`;
    }
    const versions = new Map();
    let [source, sent] = [undefined, 0];

    const site = {
      name,
      readWith(parts, options) {
        source = defineProvider({ name: "shop", signature, key: () => undefined, ...parts })(name, {
          secrets: "s",
          ...options,
        });
      },
      /** Stores and dispatches events. Their keys are their numbers, from 1. Returns their orderings. */
      async send(payloads, tenant = "") {
        const rows = await sql`
          insert into hookwell_private.events (source, tenant, key_tenant, key, type, received_at, headers, body)
          select ${name}, ${tenant}, ${source.options.tenants ? "" : tenant}, (${sent} + n)::text, 'unknown', now(), '{}', convert_to(body, 'UTF8')
          from unnest(${payloads.map((one) => JSON.stringify(one))}::text[]) with ordinality as given (body, n)
          returning id, key, type, body, received_at as "receivedAt"`;
        sent += payloads.length;
        const events = rows.map((row) => readEvent(source, { ...row, headers: {}, tenant: tenant || undefined }));
        return db.retryingConflicts(() =>
          sql.transaction(async (tx) => {
            return (await db.dispatchEvents(tx, NO_KEYS, source, events, subscriptions)).records.map(
              ({ ordering }) => ordering,
            );
          }),
        );
      },
      /** Runs an operator's whole reindex, and calls `between` after each batch. Returns how many events it corrected. */
      async reindex(between = () => {}) {
        const inBatch = (work) => db.retryingConflicts(() => sql.transaction(work));
        const reindexing = { source, dropsEvents: true };
        let { after, last } = await countKept(sql, name);
        while (after !== last) {
          ({ after } = await inBatch((tx) => scanForReindex(tx, NO_KEYS, reindexing, { after, last })));
          await between("scan");
        }
        for (let corrected = 0; ; ) {
          const { taken } = await inBatch((tx) => applyReindex(tx, NO_KEYS, reindexing));
          if (taken === 0) return corrected;
          corrected += taken;
          await between("apply");
        }
      },
      /** Does what a worker does when it starts with these parts, and calls `between` after each batch of its reindex. */
      async deploy(parts, options, between = () => {}) {
        site.readWith(
          { version: versions.get(parts) ?? versions.set(parts, versions.size + 1).get(parts), ...parts },
          options,
        );
        await db.recordSources(sql, [source]);
        const deploy = await db.deployReading(sql, source, false);
        for (;;) {
          const step = await continueReindex(sql, NO_KEYS, source, deploy);
          if (step.state !== "more" || (await between()) === "interrupt") return step;
        }
      },
      /** Each entity as "tenant/scope/id status". */
      async entities() {
        const rows = await sql`
          select concat_ws('/', tenant, scope, id) || ' ' || coalesce(status, 'unknown')
            || case when conflict then ' (conflict)' else '' end as line
          from hookwell.entities where source = ${name}`;
        return rows.map(({ line }) => line).sort();
      },
      /** Does what a worker would with the waiting runs, and returns what `onLatest` is given, like `entities`. */
      async work() {
        const rows = await sql`
          update hookwell_private.runs r
          set state = case when r.entity_ref is null or r.entity_version = (
            select version from hookwell_private.entities where ref = r.entity_ref
          ) then 'done' else 'superseded' end
          from hookwell_private.dispatches d
          where d.event_id = r.event_id and r.handler like ${`${name}-%`} and r.state = 'pending'
          returning r.state, r.handler,
            concat_ws('/', nullif(r.tenant, ''), nullif(d.entity_scope, ''), d.entity_id) || ' ' || d.status as line`;
        const done = rows.filter(({ state }) => state === "done");
        const latest = done.filter(({ handler }) => handler.endsWith("-latest")).map(({ line }) => line);
        return { latest: latest.sort(), every: done.length - latest.length };
      },
      /** Blanks bodies, as retention does. */
      prune: (...keys) =>
        sql`update hookwell_private.events set body = null, headers = null where source = ${name} and key = any (${keys.map(String)}::text[])`,
    };
    site.readWith(parts, options);
    return site;
  }

  /** `unlabelled` are the ids of events that name the subject by today's config, as admin would find them. */
  const erase = (subject, unlabelled) =>
    sql.transaction(async (tx) => {
      const ids = await listErasable(tx, await readPerson(tx, { subjects: [subject], unlabelled }));
      await eraseEvents(tx, { ids, withPersonalKeys: [] });
    });
  return { sql, addSource, erase };
}
