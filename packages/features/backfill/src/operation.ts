// A backfill stores every existing object of some kinds. Each page commits together with the position of the next, so an
// interrupted backfill continues there, and memory does not depend on the number of objects.

import { setTimeout as sleep } from "node:timers/promises";
import { counted, type Source } from "@hookwell/core";
import { planDoubts, type Queryable, type QueuedRun } from "@hookwell/db";
import { findStoredTenantId } from "@hookwell/intake";
import {
  asVendorRefusal,
  audited,
  type Counted,
  defineChange,
  describeOwner,
  MAX_VENDOR_WAIT_MS,
  name,
  OperationError,
  type Parts,
  type Progress,
  tenantId,
  waitOutVendor,
} from "@hookwell/operations";
import { findApiVersion, storeAnswers } from "@hookwell/refresh";
import { VendorApiError } from "@hookwell/service";
import { z } from "zod";
import { type BackfillRequest, checkHandlers, findSource } from "./check-request.ts";
import { createPacer } from "./give-way.ts";
import { listObjects, type ObjectPage } from "./list-objects.ts";

/** A preview must answer within a request. */
const PREVIEW_MS = 15_000;

const REINDEX_POLL_MS = 1000;

interface Terms extends BackfillRequest {
  /** Fixed at the start, so that all pages have one shape. */
  version?: string;
}

interface Position {
  /** How many of the kinds are finished. */
  finished: number;
  cursor?: string;
}

type Step = Progress<Position> & { position: Position; runs?: QueuedRun[]; awaitsReindex?: boolean };

const names = z.union([name, z.array(name).max(100)]);
const listOf = (given: z.output<typeof names> = []) => [...new Set([given].flat())];

async function countFirstPages(parts: Parts, source: Source, { tenant, version, kinds }: Terms) {
  const signal = AbortSignal.timeout(PREVIEW_MS);
  const pages: { kind: string; count: number; hasMore: boolean }[] = [];
  for (const kind of kinds) {
    const { answers, next } = await listObjects(
      parts,
      { source, tenant, version, signal, recentCursors: [] },
      kind,
      undefined,
    ).catch((error) => {
      const tooSlow = `The ${source.provider.name} API did not answer in ${PREVIEW_MS / 1000} s.`;
      throw signal.aborted ? new OperationError("conflict", tooSlow) : asVendorRefusal(error);
    });
    pages.push({ kind, count: answers.length, hasMore: next !== undefined });
  }
  return pages;
}

async function storePage(tx: Queryable, parts: Parts, terms: Terms, page: ObjectPage, from: Position): Promise<Step> {
  const source = findSource(parts, terms);
  const options = { origin: "backfill", only: terms.handlers, background: true } as const;
  const stored = await storeAnswers(tx, parts.keyring, source, page.answers, options);
  if (!stored) return { done: 0, counts: {}, position: from, awaitsReindex: true };
  for (const planning of planDoubts(tx, source, stored.doubts)) await planning;
  const { judged, records, runs } = stored;
  const listed = page.answers.length + page.unusable;
  const leftOut = { erased: page.answers.length - judged.length, unusable: page.unusable };
  const counts = { listed, stored: records.length, known: judged.length - records.length, ...leftOut };
  const position = page.next ? { finished: from.finished, cursor: page.next } : { finished: from.finished + 1 };
  return { done: listed, counts, position, runs };
}

export const backfillChange = defineChange({
  action: "backfill",
  path: "/backfill",
  summary: "Store the vendor's existing objects",
  input: z.strictObject({
    source: name,
    kind: names.describe("One kind or several, which are stored in that order"),
    handler: names.optional().describe("The onLatest handlers that run. None by default"),
    tenant: tenantId.optional().describe("Required if each tenant has its own secret or API key"),
  }),
  continuesUnfinished: true,
  command: {
    usage: "backfill",
    description: "store the vendor's existing objects",
    flags: {
      "--source <name>": "the source",
      "--kind <kind>": "a kind of object; repeat it for several, in order",
      "--handler <name>": "an onLatest handler to run; repeat it for several (default: none)",
      "--tenant <id>": "the tenant whose objects to list",
    },
    repeatable: ["kind", "handler"],
  },
  summarize: (request, { listed = 0, stored = 0, known = 0, erased = 0, unusable = 0 }) =>
    `Listed ${counted(listed, "object")} of ${describeOwner(request)}, and stored ${stored.toLocaleString("en-US")}.` +
    (known > 0 ? ` ${counted(known, "was", "were")} known already, in that state or a newer one.` : "") +
    (erased > 0 ? ` Left out ${counted(erased, "object")} that an erasure covers.` : "") +
    (unusable > 0 ? ` Skipped ${counted(unusable, "object")} with no entity, or over maxBodyBytes.` : ""),

  async count(parts, input): Promise<Counted<Terms, Position>> {
    const typed = {
      source: input.source,
      tenant: input.tenant,
      kinds: listOf(input.kind),
      handlers: listOf(input.handler).sort(),
    };
    if (typed.kinds.length === 0) throw new OperationError("invalid_request", "Name at least one kind.");
    const source = findSource(parts, typed);
    const leftOut = await checkHandlers(parts.sql, source, typed);
    const tenant = await findStoredTenantId(parts.sql, source, typed.tenant);
    const terms = { ...typed, tenant, version: await findApiVersion(parts, source, tenant) };
    const pages = await countFirstPages(parts, source, terms);
    const count = pages.reduce((sum, page) => sum + page.count, 0);
    const isPartial = pages.some(({ hasMore }) => hasMore);
    const [kind, handler] = [terms.kinds.join(", "), terms.handlers.join(", ")];
    const hasNoVersion = source.provider.apiVersion && !terms.version;
    return {
      request: audited({ source: source.name, tenant, kind, handler }),
      terms,
      position: { finished: 0 },
      preview: {
        count,
        summary: `Store every ${kind} of ${describeOwner(terms)}: ${isPartial ? "at least " : ""}${counted(count, "object")}.`,
        counts: { listed: count },
        breakdown: pages.map(({ kind, count }) => ({ by: "kind", name: kind, count })),
        notes: [
          handler ? `These handlers run: ${handler}.` : "No handler runs.",
          leftOut.length > 0 && `These are not named, and do not run: ${leftOut.join(", ")}.`,
          isPartial && "The preview read the first page of each kind. The backfill reads them all.",
          terms.version && `It asks for the API version ${terms.version}.`,
          hasNoVersion &&
            "No webhook has shown its API version yet. If that is not the account's default, set api.version.",
        ].filter((note) => typeof note === "string"),
      },
    };
  },

  check: async (parts, tx, terms) => checkHandlers(tx, findSource(parts, terms), terms),

  async apply(parts, { terms, batch }) {
    const { kinds, tenant, version } = terms;
    const signal = parts.stopping ?? new AbortController().signal;
    const listing = { source: findSource(parts, terms), tenant, version, signal, recentCursors: [] };
    const giveWay = createPacer(parts.sql);
    /** Another admin may be at the same backfill. Whoever is behind takes up the other's position. */
    const advance = (from: Position | undefined, step: (tx: Queryable) => Promise<Step>) =>
      batch(async (tx, position): Promise<Step> => {
        const isCurrent = position.finished === from?.finished && position.cursor === from.cursor;
        return isCurrent ? step(tx) : { done: 0, counts: {}, position };
      });

    let { position } = await batch(async (_, position) => ({ done: 0, counts: {}, position }));
    let restartedKind: number | undefined;
    for (let giveUpAt = Date.now() + MAX_VENDOR_WAIT_MS; position.finished < kinds.length; ) {
      const from = position;
      try {
        const page = await listObjects(parts, listing, kinds[from.finished] as string, from.cursor);
        const startedAt = performance.now();
        const step = await advance(from, (tx) => storePage(tx, parts, terms, page, from));
        parts.queues.wakeHandlers(step.runs ?? []);
        position = step.position;
        await (step.awaitsReindex ? sleep(REINDEX_POLL_MS) : giveWay(performance.now() - startedAt));
        giveUpAt = Date.now() + MAX_VENDOR_WAIT_MS;
      } catch (error) {
        if (signal.aborted) throw new OperationError("unavailable", "Admin was stopped.");
        // The cursor may name an object that has been deleted since. Reading the kind again stores nothing twice.
        const isCursorRefused =
          error instanceof VendorApiError && from.cursor && [400, 404].includes(error.status ?? 0);
        if (isCursorRefused && restartedKind !== from.finished) {
          restartedKind = from.finished;
          ({ position } = await advance(from, async () => ({
            done: 0,
            counts: {},
            position: { finished: from.finished },
          })));
        } else await waitOutVendor(error, giveUpAt, batch);
      }
    }
    return [];
  },
});
