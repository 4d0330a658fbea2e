import { counted } from "@hookwell/core";
import type { AdminContext } from "../../env.ts";
import type { Finding, Overview, OverviewQuery, SourceOverview } from "../../operations/schemas/overview.ts";
import type { Total } from "../../queries/count-events.ts";
import { CatchUpLine } from "../parts/catch-up.tsx";
import { Chart, Legend, RangeChoice } from "../parts/chart.tsx";
import { FailedRunPanels } from "../parts/error-groups.tsx";
import { FindingRows, verdictOf } from "../parts/findings.tsx";
import { Ago, Badge, duration, number } from "../parts/format.tsx";
import { HandlerTable } from "../parts/handler-table.tsx";
import { Heading, Panel } from "../parts/layout.tsx";
import { filled, link } from "../parts/links.ts";
import { totalFigure } from "../parts/lists.tsx";
import { page } from "../parts/page.tsx";

const OUTCOMES = ["accepted", "duplicate", "rejected"] as const;

const total = <Row,>(rows: Row[], count: (row: Row) => number) => rows.reduce((sum, row) => sum + count(row), 0);

const Stat = (props: { name: string; value: Total; note: string; href: string; alarm?: boolean }) => (
  <a href={props.href}>
    {props.name}
    <b class={props.alarm && props.value.count > 0 ? "alarm" : undefined}>{totalFigure(props.value)}</b>
    <small>{props.note}</small>
  </a>
);

const exactly = (count: number): Total => ({ count, exact: true });

function Stats({ overview }: { overview: Overview }) {
  const { range, since, until, sources, handlers, events, keptRejections, conflicts } = overview;
  const deliveries = (kind: (typeof OUTCOMES)[number]) => total(sources, ({ totals }) => totals[kind]);
  const rejected = Math.max(deliveries("rejected"), keptRejections);
  // The list of events shows seeded keys, so the figure counts them too.
  const seeded = events.seeded.count > 0 ? `, of which ${totalFigure(events.seeded)} seeded` : "";
  const waiting = [...sources, ...handlers].filter(({ backlog }) => backlog > 0);
  const oldest = Math.max(...waiting.map(({ oldestSeconds }) => oldestSeconds));
  const retrying = total(handlers, ({ delayed }) => delayed);
  const nothingDue = retrying > 0 ? `${counted(retrying, "run waits", "runs wait")} for a retry` : "none is overdue";
  return (
    <section class="panel stats" id="stats" aria-label="Totals">
      <Stat
        name="Events"
        value={events.received}
        note={`last ${range}${seeded}, and ${counted(deliveries("duplicate"), "duplicate")}`}
        href={link("events", { since, asOf: until })}
      />
      <Stat
        name="Rejected"
        value={exactly(rejected)}
        note={keptRejections < rejected ? `last ${range}, of which ${number(keptRejections)} kept` : `last ${range}`}
        href={link("rejections", { since, asOf: until })}
      />
      <Stat
        name="Pending events"
        value={events.pending}
        note={waiting.length > 0 ? `longest wait ${duration(oldest)}` : nothingDue}
        href="events?state=pending"
      />
      <Stat
        name="Events with a dead run"
        value={events.withDeadRun}
        note={`${counted(
          total(handlers, ({ dead }) => dead),
          "dead run",
        )}, kept until replayed`}
        href={link("events", { deadIn: "*" })}
        alarm
      />
      <Stat
        name="Conflicts"
        value={exactly(conflicts)}
        note="same time, two statuses"
        href="entities?conflict=true"
        alarm
      />
    </section>
  );
}

const Attention = ({ findings }: { findings: Finding[] }) =>
  findings.length > 0 ? (
    <Panel title="Needs attention" aside={verdictOf(findings)}>
      <FindingRows of={findings} fallback="doctor" />
    </Panel>
  ) : (
    <p class="notice good" id="all-clear">
      Nothing needs attention. <a href="doctor">Every check</a> has passed.
    </p>
  );

/** By the code of a finding about the source. */
const SOURCE_BADGES: Record<string, string> = {
  source_silent: "silent",
  source_quiet: "silent",
  only_rejections: "rejecting",
  source_failing: "rejecting",
};

const MODES = {
  live: "Handles live events only",
  test: "Handles test events only",
  both: "Handles live and test events",
};

/** These events are not handled on purpose, and nobody should take them for lost. */
function LeftOut({ source, overview: { since, until } }: { source: SourceOverview; overview: Overview }) {
  const { name, mode, otherMode, otherModeExact, skipped } = source;
  if (!mode && skipped === 0) return null;
  return (
    <ul class="secrets" aria-label="Not handled, on purpose">
      {mode && (
        <li>
          <span>{MODES[mode]}</span>
          {(otherMode > 0 || !otherModeExact) && (
            <a href={link("events", { source: name, mode: "other", since, asOf: until })}>
              {otherModeExact ? counted(otherMode, "event") : "Events"} of the other mode
            </a>
          )}
        </li>
      )}
      {skipped > 0 && (
        <li>
          <span>Skipped by its filter</span>
          <span>{counted(skipped, "event")}</span>
        </li>
      )}
    </ul>
  );
}

const isHeldUp = ({ name }: SourceOverview, { attention }: Overview) =>
  attention.some(({ code, about }) => code === "no_worker" || (about === name && code.startsWith("dispatch_")));

const SourceCard = ({ source, overview }: { source: SourceOverview; overview: Overview }) => (
  <section class="panel source" id={`source-${source.name}`}>
    <header>
      <h2>
        <a href={link("events", { source: source.name })}>{source.name}</a> <span class="muted">{source.provider}</span>{" "}
        {overview.attention.map(
          ({ code, about }) => about === source.name && SOURCE_BADGES[code] && <Badge of={SOURCE_BADGES[code]} />,
        )}
      </h2>
      {source.backlog > 0 && (
        <span class={isHeldUp(source, overview) ? "badge bad" : "badge busy"}>
          {number(source.backlog)} to dispatch, oldest {duration(source.oldestSeconds)}
        </span>
      )}
    </header>
    <Legend label="Deliveries" kinds={OUTCOMES} totals={source.totals} />
    <Chart
      title={`Deliveries to ${source.name}`}
      kinds={OUTCOMES}
      series={source.series}
      scale={(peak) => (peak > 0 ? `peak ${number(peak)} in ${duration(overview.bucketSeconds)}` : "no deliveries")}
    />
    <LeftOut source={source} overview={overview} />
    <CatchUpLine source={source} />
    <ul class="secrets" aria-label="Secrets" hidden={source.secrets.length === 0}>
      {source.secrets.map(({ label, matchedAt }) => (
        <li>
          <code>{label}</code>
          <span>
            {matchedAt ? (
              <>
                matched <Ago of={matchedAt} />
              </>
            ) : (
              "never matched"
            )}
          </span>
        </li>
      ))}
    </ul>
  </section>
);

const FirstEvent = ({ source }: { source: string }) => (
  <section class="panel empty" id="first-event">
    <h2 class="lead">No events yet</h2>
    <p>Send a signed sample from your project's folder. It will show up here by itself.</p>
    <pre class="command">npx hookwell send {source}</pre>
  </section>
);

export async function overviewPage(c: AdminContext) {
  const overview = await c.var.operations.overview({ range: filled(c.req.query()).range } as OverviewQuery);
  const { sources, handlers, attention } = overview;
  const hasRejections = overview.keptRejections > 0 || attention.some(({ check }) => check === "rejections");
  const isUnused = overview.empty && !hasRejections;
  return page(
    c,
    { title: "Overview", section: "", refreshSeconds: 5 },
    <>
      <Heading title="Overview">
        <RangeChoice of={overview.range} path="./" />
      </Heading>
      {(attention.length > 0 || !isUnused) && <Attention findings={attention} />}
      {isUnused && sources[0] ? <FirstEvent source={sources[0].name} /> : <Stats overview={overview} />}
      <FailedRunPanels of={overview} />
      <div class="cards" id="sources">
        {sources.map((source) => (
          <SourceCard source={source} overview={overview} />
        ))}
      </div>
      {handlers.length > 0 && (
        <Panel title="Handlers" aside={<a href="queues">{c.var.hasQueue ? "Jobs in Bull Board" : "No queue"}</a>}>
          <HandlerTable handlers={handlers} />
        </Panel>
      )}
    </>,
  );
}
