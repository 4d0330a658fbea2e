// A handler with a misspelt pattern or kind never runs, and nothing else shows that. A rare event is no mistake, so
// doctor warns only when the name has never matched and a similar one has arrived.

import { consoleLink, type Finding, isTaskSubscription, matchesType, type Subscription, warning } from "@hookwell/core";
import * as db from "@hookwell/db";
import { hasEntityOfKind, hasEventMatching, readRecentNames } from "../../queries/arrived-names.ts";
import { findSimilarName, findSimilarPattern } from "./similar-names.ts";

type RecentNames = Awaited<ReturnType<typeof readRecentNames>>;

function neverMatched({ handler, source }: Subscription, what: string, name: string, similar: string): Finding {
  return warning(
    "handlers",
    `The ${what} "${name}" of ${handler} has never matched, but ${source} has events for "${similar}".`,
    `If that is a misspelling, correct it and deploy. Then \`hookwell replay --handler ${handler}\` runs the missed events.`,
    { code: "never_matched", about: handler, link: consoleLink("handlers/replay", { handler }) },
  );
}

async function checkSubscription(sql: db.Database, subscription: Subscription, recent: RecentNames) {
  const { source, patterns, entityKind } = subscription;
  const findings: Finding[] = [];
  // A type that the handler already takes is not one that it is missing.
  const missed = recent.types.filter((type) => !matchesType(patterns, type));
  for (const pattern of patterns) {
    if (recent.types.some((type) => matchesType([pattern], type))) continue;
    const similar = findSimilarPattern(pattern, missed);
    if (!similar || (await hasEventMatching(sql, source, pattern))) continue;
    findings.push(neverMatched(subscription, "pattern", pattern, similar));
  }
  if (entityKind !== null && !recent.kinds.includes(entityKind)) {
    const similar = findSimilarName(entityKind, recent.kinds);
    if (similar && !(await hasEntityOfKind(sql, source, entityKind))) {
      findings.push(neverMatched(subscription, "kind", entityKind, similar));
    }
  }
  return findings;
}

export async function checkSubscriptions(sql: db.Database): Promise<Finding[]> {
  const subscriptions = (await db.listRegisteredHandlers(sql)).filter((one) => !isTaskSubscription(one));
  const findings: Finding[] = [];
  for (const source of new Set(subscriptions.map((subscription) => subscription.source))) {
    const recent = await readRecentNames(sql, source);
    for (const subscription of subscriptions.filter((one) => one.source === source)) {
      findings.push(...(await checkSubscription(sql, subscription, recent)));
    }
  }
  return findings;
}
