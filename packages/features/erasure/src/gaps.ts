// The notes on what an erasure could not search, or must leave. Each says what to do.
import { counted, type EventId, firstFew, hasSubjectRule } from "@hookwell/core";
import { REJECTION_CAPS, s } from "@hookwell/db";
import type { Parts } from "@hookwell/operations";
import type { RejectionSearch } from "./find-rejections.ts";

export async function describeUnsearchedSources({ sql, config }: Parts): Promise<string[]> {
  const withoutRule = config.sources.filter((source) => !hasSubjectRule(source)).map(({ name }) => name);
  const recorded = (await sql.select({ name: s.name }).from(s).orderBy(s.name)).map(({ name }) => name);
  const removed = recorded.filter((name) => !config.sources.some((source) => source.name === name));
  return [
    withoutRule.length > 0 &&
      `Not searched, because they have no subject option: ${withoutRule.join(", ")}. Add one to each, and erase again.`,
    removed.length > 0 &&
      `Searched only by the subjects that were recorded, because admin's config lacks them: ${removed.join(", ")}. ` +
        "Add them to it and erase again, or delete their data with `hookwell sources retire`.",
  ].filter((note) => note !== false);
}

export function describeKeptRejections({ shared, doubtful, unsearched }: RejectionSearch): string[] {
  const ids = firstFew(shared.map(({ id }) => id));
  const expiry = `expire within ${REJECTION_CAPS.days} days`;
  return [
    shared.length > 0 &&
      `Not erased: ${counted(shared.length, "rejected batch", "rejected batches")} (${ids}) with other people's events. ` +
        `\`hookwell rejections retry\` recovers those and drops the erased ones. Otherwise they ${expiry}.`,
    doubtful.length > 0 &&
      `Not erased: ${counted(doubtful.length, "rejection")} (${firstFew(doubtful)}) with this text, where the source's ` +
        `subject option finds nobody. Make it find the subject and erase again, or let them ${expiry}.`,
    unsearched.length > 0 &&
      `Not searched: ${counted(unsearched.length, "rejection")} (${firstFew(unsearched)}) whose body is too large. They ${expiry}.`,
  ].filter((note) => note !== false);
}

export const describeOutdated = (source: string) =>
  `Not searched in full: ${source}, whose events were recorded by other rules than admin's config has. Erase again once ` +
  `a worker with this config has reindexed it, or after \`hookwell reindex --source ${source}\`.`;

const WHY_EVENTS_STAY = {
  unknownTenant:
    "on which tenants.from failed, and which may be this tenant's. Fix that function, and erase again once the workers have reindexed",
  subjectFailed:
    "on which the source's subject function failed, and whose text may hold this subject. Fix that function, and erase again once the workers have reindexed",
  noTenant: "with this subject and no tenant. If that is the same person, erase again without --tenant",
  unverified:
    "with no subject, whose entity only a refused delivery links to this subject. To include them, retry the rejections before you erase. Otherwise they go with their retention",
};

export function describeStayingEvents(staying: Record<keyof typeof WHY_EVENTS_STAY, readonly EventId[]>): string[] {
  return Object.entries(WHY_EVENTS_STAY).flatMap(([name, why]) => {
    const ids = staying[name as keyof typeof staying];
    return ids.length > 0 ? `Not erased: ${counted(ids.length, "event")} (${firstFew(ids)}) ${why}.` : [];
  });
}
