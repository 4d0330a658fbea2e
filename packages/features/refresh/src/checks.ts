import { canAsk, counted, type Finding, groupBy, MINUTE_MS, problem, type Source, warning } from "@hookwell/core";
import { aliasOf, type Database, fields, fragment, n, onlyRow, refreshChecks } from "@hookwell/db";
import { readFailingCallers } from "./pauses.ts";
import { countUnreadNotices } from "./planned-notices.ts";

/** One or two failed calls are ordinary. */
const MIN_FAILURES = 3;

const OF_KEY = {
  owner: "tenant",
  code: "refresh_failing",
  remedy: "Check the API key and the vendor's status page. Workers keep trying.",
};

const OF_ACCOUNT = {
  owner: "account",
  code: "refresh_account_refused",
  remedy: "Check that the account is still connected. Other accounts are not held up.",
};

const NOTICE_WAIT_MS = 5 * MINUTE_MS;

/** Until the API answers, the change that a notice stands for has reached no `onLatest` handler. */
async function checkNotices(sql: Database, name: string, tenant: string | undefined): Promise<Finding[]> {
  const unread = await countUnreadNotices(sql, name, NOTICE_WAIT_MS, tenant);
  if (!unread) return [];
  const { count, problem: cause, firstId } = unread;
  const detail = `${name} has ${counted(count, "notice")} whose state the vendor's API has not given for over 5 minutes.`;
  const remedy = "Check that a worker runs, that the API key may read these objects, and the vendor's status page.";
  const place = { code: "notices_waiting", about: name, link: `events/${firstId}`, count };
  return [problem("refresh", cause ? `${detail} ${cause}` : detail, remedy, place)];
}

/** The keys and accounts for which a tenant's entities wait, and those entities whose own refreshes keep failing. */
async function readTenantsChecks(sql: Database, source: string, tenant: string) {
  const c = aliasOf(refreshChecks, "c");
  const isFailing = fragment`${c.failures} >= ${MIN_FAILURES}`;
  const summary = fields({
    callers: fragment<
      (string | null)[]
    >`coalesce(array_agg(distinct ${c.keyOwner}) || array_agg(distinct ${c.account}), '{}')`,
    failing: fragment<number>`count(*) filter (where ${isFailing})::int`,
    problem: fragment<string | null>`min(${c.problem}) filter (where ${isFailing})`,
  });
  return onlyRow(
    await sql`
      select ${summary} from ${c} join ${n} on ${n.ref} = ${c.entityRef} where ${c.source} = ${source} and ${n.tenant} = ${tenant}`,
  );
}

async function checkCalls(sql: Database, name: string, tenant: string | undefined): Promise<Finding[]> {
  const own = tenant === undefined ? undefined : await readTenantsChecks(sql, name, tenant);
  const callers = await readFailingCallers(sql, name, MIN_FAILURES);
  const failing = callers.filter(({ keyOwner }) => own?.callers.includes(keyOwner) ?? true);
  const place = { about: name, link: `./#source-${name}` };
  const findings = [...groupBy(failing, ({ isAccount }) => isAccount).values()].flatMap(([worst, ...others]) => {
    if (!worst) return [];
    const { owner, code, remedy } = worst.isAccount ? OF_ACCOUNT : OF_KEY;
    const more = others.length > 0 ? ` and ${counted(others.length, "other")}` : "";
    const whose = worst.keyOwner ? ` for ${owner} ${worst.keyOwner}${more}` : "";
    const detail = `The last ${worst.failures} refreshes of ${name}${whose} failed. ${worst.problem}`;
    return warning("refresh", detail, remedy, { code, ...place });
  });
  if (findings.length > 0 || !own?.failing) return findings;
  const detail = `Refreshes keep failing for ${counted(own.failing, "entity", "entities")} of ${name}. ${own.problem}`;
  return [warning("refresh", detail, OF_KEY.remedy, { code: OF_KEY.code, ...place, count: own.failing })];
}

/** Finds the sources whose entities, or those of one tenant, cannot be refreshed, because calls to the vendor keep failing. */
export async function checkRefresh(sql: Database, sources: readonly Source[], tenant?: string): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const { name } of sources.filter(canAsk)) {
    findings.push(...(await checkNotices(sql, name, tenant)), ...(await checkCalls(sql, name, tenant)));
  }
  return findings;
}
