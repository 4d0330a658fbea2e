import { summarizeCatchUp } from "@hookwell/catch-up";
import { checkOptionsOf, readPipeline } from "@hookwell/checks";
import { ALIAS_TYPE, counted, modeOf } from "@hookwell/core";
import * as db from "@hookwell/db";
import { defineOperation, type Period, section, table, toSeconds } from "@hookwell/operations";
import { secretLabel, TENANT_SECRETS_LABEL } from "@hookwell/service";
import { hideErrorGroups } from "../access/hide.ts";
import { countEvents } from "../queries/count-events.ts";
import { readDeliveryCounts, readTotals } from "../queries/read-overview.ts";
import { describeFindings, diagnose, whatNeedsAttention } from "./doctor/diagnose.ts";
import { describeFailedRuns, groupFailedRuns } from "./error-groups.ts";
import { backlogText, describeHandlers, summarizeHandlers } from "./handlers.ts";
import { RANGE_FLAG, readRange } from "./ranges.ts";
import { type Overview, overviewFigures, overviewQuery } from "./schemas/overview.ts";

/** Each figure is counted by the filter of the list that it links to, so the two cannot disagree. */
async function countListed(sql: db.Database, period: Period): Promise<Pick<Overview, "events" | "keptRejections">> {
  const [received, seeded, pending, withDeadRun, keptRejections] = await Promise.all([
    countEvents(sql, period),
    countEvents(sql, { ...period, type: ["seeded", ALIAS_TYPE] }),
    countEvents(sql, { state: "pending" }),
    countEvents(sql, { deadIn: "*" }),
    db.countKeptRejections(sql, period),
  ]);
  return { events: { received, seeded, pending, withDeadRun }, keptRejections };
}

function describeCatchUp({ name, catchUp }: Overview["sources"][number]): string[][] {
  if (!catchUp) return [];
  const { everyMs, lastPassAt, lastListed, lastRecovered, failures, nextPassAt } = catchUp;
  if (everyMs === null) return [[name, "on request only"]];
  const pass = lastPassAt ? `last pass ${toSeconds(lastPassAt)}` : "no complete pass yet";
  const wait = failures > 0 && nextPassAt ? `, waiting until ${toSeconds(nextPassAt)}` : "";
  return [[name, pass, `${lastRecovered} of ${lastListed} recovered`, `${failures} failures since${wait}`]];
}

const describeLeftOut = ({ name, skipped, otherMode, otherModeExact }: Overview["sources"][number]): string[][] => [
  ...(skipped > 0 ? [[name, `${counted(skipped, "event")} skipped by its filter`]] : []),
  ...(otherMode > 0 || !otherModeExact
    ? [
        [
          name,
          `${otherModeExact ? "" : "at least "}${counted(otherMode, "event")} of the other mode. See \`hookwell events list --mode other\`.`,
        ],
      ]
    : []),
];

function describeOverview(overview: Overview): string[] {
  const { range, attention, sources, handlers, conflicts } = overview;
  const isUnused = overview.empty && overview.keptRejections === 0;
  const deliveries = sources.map(({ name, totals, ...source }) => [
    name,
    totals.accepted,
    totals.duplicate,
    totals.rejected,
    backlogText(source),
  ]);
  const secrets = sources.flatMap(({ name, secrets }) =>
    secrets.map(({ label, matchedAt }) => [name, label, matchedAt ? toSeconds(matchedAt) : "never"]),
  );
  return [
    ...(attention.length > 0 ? ["Needs attention", ...describeFindings(attention), ""] : []),
    ...table([["SOURCE", `ACCEPTED (${range})`, "DUPLICATE", "REJECTED", "BACKLOG"], ...deliveries]),
    "",
    ...describeHandlers(handlers),
    ...describeFailedRuns(overview),
    ...section("Not handled, on purpose", table(sources.flatMap(describeLeftOut), "  ")),
    ...section("Catch-up", table(sources.flatMap(describeCatchUp), "  ")),
    ...section("Secrets last matched", table(secrets, "  ")),
    ...(conflicts > 0 ? ["", `Entities in conflict: ${conflicts}. See \`hookwell entities list --conflict\`.`] : []),
    ...(isUnused ? ["", `No event is stored yet. \`hookwell send ${sources[0]?.name}\` sends one.`] : []),
  ];
}

export const overview = defineOperation({
  role: "viewer",
  route: "GET /overview",
  summary: "Deliveries, backlogs, dead runs and secrets",
  input: overviewQuery,
  output: overviewFigures,
  hide: hideErrorGroups,
  command: {
    usage: "overview",
    description: "show deliveries, backlogs, dead runs and when each secret last matched",
    flags: RANGE_FLAG,
    print: describeOverview,
  },

  async run(parts, query) {
    const { sql, config } = parts;
    const range = readRange(query.range);
    const { starts, ...shownRange } = range;
    const period = { since: range.since, until: range.until };
    const facts = await readPipeline(sql, checkOptionsOf(config));
    const [findings, counts, matches, handlers, failed, totals, listed] = await Promise.all([
      diagnose(parts, facts),
      readDeliveryCounts(sql, range),
      db.readSecretMatches(sql),
      summarizeHandlers(parts, facts),
      groupFailedRuns(parts, facts.handlers),
      readTotals(sql),
      countListed(sql, period),
    ]);

    const otherModes = await Promise.all(
      config.sources.map(
        ({ name, provider }) => provider.mode && countEvents(sql, { ...period, source: name, mode: "other" }),
      ),
    );

    const sources = config.sources.map((source, place) => {
      const { name, provider, options } = source;
      const own = <Row extends { source: string }>(rows: readonly Row[]) => rows.filter((row) => row.source === name);
      const byBucket = new Map(own(counts).map((row) => [row.bucket, row]));
      const series = starts.map((at, index) => {
        const { accepted = 0, duplicate = 0, rejected = 0 } = byBucket.get(index) ?? {};
        return { at, accepted, duplicate, rejected };
      });
      const sum = (outcome: "accepted" | "duplicate" | "rejected") => series.reduce((all, at) => all + at[outcome], 0);
      const { backlog = 0, oldestSeconds = 0 } = own(facts.undispatched)[0] ?? {};
      const labels = options.tenants?.secrets
        ? [TENANT_SECRETS_LABEL]
        : options.secrets.map((secret, index) => secretLabel(secret, `secrets[${index}]`));
      return {
        name,
        provider: provider.name,
        totals: { accepted: sum("accepted"), duplicate: sum("duplicate"), rejected: sum("rejected") },
        series,
        skipped: own(counts).reduce((all, row) => all + row.skipped, 0),
        mode: provider.mode
          ? modeOf(
              source,
              facts.recorded.some((one) => one.name === name && one.isKnownLive),
            )
          : null,
        otherMode: otherModes[place]?.count ?? 0,
        otherModeExact: otherModes[place]?.exact ?? true,
        backlog,
        oldestSeconds,
        catchUp: summarizeCatchUp(source, own(facts.catchUps)[0]),
        secrets: labels.map((label) => {
          const match = own(matches).find((one) => one.label === label);
          return { label, matchedAt: match?.matchedAt.toISOString() ?? null };
        }),
      };
    });
    return {
      ...shownRange,
      attention: whatNeedsAttention(findings),
      ...totals,
      ...listed,
      sources,
      handlers,
      ...failed,
    };
  },
});
