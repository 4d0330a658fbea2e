import { consoleLink, counted, type Finding, type Source, warning } from "@hookwell/core";
import { audit, type Database, fields, fragment, type Keyring, listRecordedSources } from "@hookwell/db";
import { CHANGE_STATE } from "@hookwell/operations";
import { compareSample, QUICK_SAMPLE } from "./samples.ts";

/** The sources that have a reindex left unfinished. One that is running updates its record with every batch. */
async function findAbandonedReindexes(sql: Database): Promise<string[]> {
  const source = fragment<string>`${audit.request}->>'source'`;
  const rows = await sql`
    select ${fields({ source })} from (
      select distinct on (${source}) * from ${audit} where ${audit.action} = 'reindex' order by ${source}, ${audit.id} desc
    ) latest
    where ${CHANGE_STATE} = 'interrupted'`;
  return rows.map((row) => row.source);
}

/** Finds the sources whose stored events no longer read as they did when they arrived. */
export async function checkReindex(sql: Database, keyring: Keyring, sources: readonly Source[]): Promise<Finding[]> {
  const abandoned = await findAbandonedReindexes(sql);
  const recorded = await listRecordedSources(sql);
  const findings: Finding[] = [];
  for (const source of sources) {
    const command = `\`hookwell reindex --source ${source.name}\``;
    const place = { about: source.name, link: consoleLink("reindex", { source: source.name }) };
    if (abandoned.includes(source.name)) {
      findings.push(
        warning("reindex", `A reindex of ${source.name} was interrupted.`, `Run ${command} to finish it.`, {
          code: "reindex_interrupted",
          ...place,
        }),
      );
      continue;
    }
    // A reindex by the workers has a finding of its own.
    if (recorded.some(({ name, reindex }) => name === source.name && reindex)) continue;
    const { events, different } = await compareSample(sql, keyring, source, QUICK_SAMPLE);
    if (different === 0) continue;
    findings.push(
      warning(
        "reindex",
        `Of ${counted(events.length, "sampled event")} of ${source.name}, ${counted(different, "has", "have")} another entity, status, type or subject with today's preset and config.`,
        `Once every worker has this version and config, run ${command}.`,
        { code: "reindex_needed", ...place },
      ),
    );
  }
  return findings;
}
