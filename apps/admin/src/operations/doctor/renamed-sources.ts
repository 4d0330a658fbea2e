import { consoleLink, type Finding, warning } from "@hookwell/checks";
import type { Source } from "@hookwell/core";
import * as db from "@hookwell/db";

/** During a rolling deploy both names get deliveries for a while. */
const OVERLAP_MS = 3_600_000;

/**
 * Keys and entities are stored under a source's name, so a renamed source starts with no history. This detects a likely
 * rename: a source with deliveries has left the config, and a source in the config had none until about then.
 */
export async function checkRenamedSources(sql: db.Database, sources: readonly Source[]): Promise<Finding[]> {
  const activity = await db.readSourceActivity(sql);
  const names = sources.map(({ name }) => name);
  const firstMs = (name: string) => activity.find(({ source }) => source === name)?.firstAt.getTime() ?? Date.now();
  return activity
    .filter(({ source }) => !names.includes(source))
    .flatMap(({ source, lastAt }) => {
      const newer = names.filter((name) => firstMs(name) > lastAt.getTime() - OVERLAP_MS);
      if (newer.length === 0) return [];
      return warning(
        "sources",
        `${source} has stored events but is not in the config. If it was renamed to ${newer.slice(0, 3).join(" or ")}, ` +
          "the vendor's retries will run again, and an older status can replace a newer one.",
        `Give the source its old name, ${source}. If you removed it on purpose, this warning ends within 31 days.`,
        { code: "source_renamed", about: source, link: consoleLink("events", { source }) },
      );
    });
}
