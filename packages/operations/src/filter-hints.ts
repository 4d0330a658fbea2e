// A misspelt name matches nothing, and that looks like good news. So an empty answer names each filter whose value is
// unknown. It is not refused, because a type may not have arrived yet, and a removed source may still have events.
import { firstFew, matchesType, VERIFICATION_CODES } from "@hookwell/core";
import * as db from "@hookwell/db";
import { distance } from "fastest-levenshtein";
import { readStoredTypes } from "./event-conditions.ts";
import type { Parts } from "./parts.ts";

/** Enough to include the usual statuses, and few enough to read at once. */
const RECENT_ENTITIES = 10_000;

/** Ends a hint with the known names that are most like `typed`. A name that contains it comes first. */
function nearest(typed: string, known: readonly string[]): string {
  const wanted = typed.toLowerCase().replaceAll("*", "");
  const farness = (name: string) => (name.includes(wanted) ? 0 : distance(wanted, name));
  const names = known.toSorted((one, other) => farness(one.toLowerCase()) - farness(other.toLowerCase()));
  return names.length > 0 ? ` Nearest first, there are: ${firstFew(names, 5)}.` : "";
}

const unlessAmong = (known: readonly string[], typed: string, problem: string) =>
  known.includes(typed) ? undefined : `${problem} "${typed}".${nearest(typed, known)}`;

type Check = (typed: string, parts: Parts) => string | undefined | Promise<string | undefined>;

const checkHandler: Check = async (handler, { sql }) => {
  const names = (await db.listRegisteredHandlers(sql)).map((one) => one.handler);
  return handler === "*" ? undefined : unlessAmong(names, handler, "No registered handler has the name");
};

/** By the name of a filter, which means the same in every list. */
const CHECKS: Record<string, Check> = {
  source(source, { config }) {
    const names = config.sources.map(({ name }) => name);
    return unlessAmong(names, source, "The config has no source");
  },
  async tenant(tenant, { sql }) {
    const hasEvents = (await db.findTenantsWithEvents(sql, [tenant])).length > 0;
    if (hasEvents || (await db.countKeptRejections(sql, { tenant })) > 0) return undefined;
    return `No kept event or rejection has the tenant "${tenant}". A tenant's id must match exactly.`;
  },
  async type(pattern, { sql }) {
    const types = await readStoredTypes(sql);
    if (pattern === "*" || types.some((type) => matchesType([pattern], type))) return undefined;
    const rule = pattern.slice(0, -1).includes("*") ? " A * works only at the end, as in message.*, for a prefix." : "";
    return `No kept event has the type "${pattern}".${rule}${nearest(pattern, types)}`;
  },
  async status(status, { sql }) {
    const { n } = db;
    const recent = await sql`
      select distinct ${db.fields({ status: n.status })}
      from (select ${n.status} from ${n} order by ${n.ref} desc limit ${RECENT_ENTITIES}) n`;
    const statuses = recent.flatMap((row) => row.status ?? []);
    return unlessAmong(statuses, status, "No recent entity has the status");
  },
  code: (code) =>
    unlessAmong([...VERIFICATION_CODES, "body_too_large", "unknown_tenant"], code, "There is no rejection code"),
  handler: checkHandler,
  deadIn: checkHandler,
  retryingIn: checkHandler,
  scheduledIn: checkHandler,
  waitingIn: checkHandler,
};

/** If the filters, as they were typed, have `found` nothing, returns a sentence for each whose value is unknown. */
export async function filterHints(parts: Parts, typed: Record<string, unknown>, found: number): Promise<string[]> {
  if (found > 0) return [];
  const hints = Object.entries(CHECKS).map(([name, check]) => {
    const value = typed[name];
    return typeof value === "string" ? check(value, parts) : undefined;
  });
  return (await Promise.all(hints)).filter((hint) => hint !== undefined);
}
