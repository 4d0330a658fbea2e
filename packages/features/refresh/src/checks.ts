import { counted, type Finding, refreshRules, type Source, warning } from "@hookwell/core";
import type * as db from "@hookwell/db";
import { readFailingRefreshKeys } from "./planned-checks.ts";

/** One or two failed calls are ordinary. */
const MIN_FAILURES = 3;

/** Finds the sources whose stuck entities cannot be refreshed, because calls to the vendor keep failing. */
export async function checkRefresh(sql: db.Database, sources: readonly Source[]): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const { name } of sources.filter((source) => refreshRules(source).length > 0)) {
    const failing = await readFailingRefreshKeys(sql, name, MIN_FAILURES);
    if (!failing) continue;
    const { keys, keyOwner, failures, problem } = failing;
    const whose = keyOwner ? ` for tenant ${keyOwner}${keys > 1 ? ` and ${counted(keys - 1, "other")}` : ""}` : "";
    findings.push(
      warning(
        "refresh",
        `The last ${failures} refreshes of ${name}${whose} failed. ${problem}`,
        "Check the API key and the vendor's status page. Workers keep trying, at least every five minutes.",
        { code: "refresh_failing", about: name, link: `./#source-${name}` },
      ),
    );
  }
  return findings;
}
