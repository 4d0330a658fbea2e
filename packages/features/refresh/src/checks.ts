import { canAsk, counted, type Finding, groupBy, type Source, warning } from "@hookwell/core";
import type * as db from "@hookwell/db";
import { readFailingCallers } from "./pauses.ts";

/** One or two failed calls are ordinary. */
const MIN_FAILURES = 3;

const OF_KEY = {
  owner: "tenant",
  code: "refresh_failing",
  remedy: "Check the API key and the vendor's status page. Workers keep trying, at least every five minutes.",
};

const OF_ACCOUNT = {
  owner: "account",
  code: "refresh_account_refused",
  remedy: "Check that the account is still connected. Other accounts are not held up.",
};

/** Finds the sources whose entities cannot be refreshed, because calls to the vendor keep failing. */
export async function checkRefresh(sql: db.Database, sources: readonly Source[]): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const { name } of sources.filter(canAsk)) {
    const failing = await readFailingCallers(sql, name, MIN_FAILURES);
    for (const [worst, ...others] of groupBy(failing, ({ isAccount }) => isAccount).values()) {
      if (!worst) continue;
      const { owner, code, remedy } = worst.isAccount ? OF_ACCOUNT : OF_KEY;
      const more = others.length > 0 ? ` and ${counted(others.length, "other")}` : "";
      const whose = worst.keyOwner ? ` for ${owner} ${worst.keyOwner}${more}` : "";
      const detail = `The last ${worst.failures} refreshes of ${name}${whose} failed. ${worst.problem}`;
      findings.push(warning("refresh", detail, remedy, { code, about: name, link: `./#source-${name}` }));
    }
  }
  return findings;
}
