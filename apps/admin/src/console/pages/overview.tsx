import type { AdminContext } from "../../env.ts";
import {
  type DeadGroup,
  type Operations,
  type Overview,
  type OverviewQuery,
  RANGES,
  type SourceOverview,
} from "../../operations/index.ts";
import { Chart, OUTCOMES } from "../parts/chart.tsx";
import { Ago, counted, duration, number } from "../parts/format.tsx";
import { Heading, Panel, Table } from "../parts/layout.tsx";
import { filled, link } from "../parts/links.ts";
import { page } from "../parts/page.tsx";
import { HandlerTable } from "../parts/tables.tsx";
import { Text } from "../parts/text.tsx";

const total = <Row,>(rows: Row[], count: (row: Row) => number) => rows.reduce((sum, row) => sum + count(row), 0);

const Stat = (props: { name: string; value: number; note: string; href: string; alarm?: boolean }) => (
  <a href={props.href}>
    {props.name}
    <b class={props.alarm && props.value > 0 ? "alarm" : undefined}>{number(props.value)}</b>
    <small>{props.note}</small>
  </a>
);

function Stats({ overview: { range, sources, handlers, conflicts } }: { overview: Overview }) {
  const deliveries = (kind: (typeof OUTCOMES)[number]) => total(sources, ({ totals }) => totals[kind]);
  const waiting = [...sources, ...handlers].filter(({ backlog }) => backlog > 0);
  const oldest = Math.max(...waiting.map(({ oldestSeconds }) => oldestSeconds));
  return (
    <section class="panel stats" id="stats" aria-label="Totals">
      <Stat
        name="Accepted"
        value={deliveries("accepted")}
        note={`last ${range}, with ${counted(deliveries("duplicate"), "duplicate")}`}
        href="events"
      />
      <Stat name="Rejected" value={deliveries("rejected")} note={`last ${range}`} href="rejections" />
      <Stat
        name="Backlog"
        value={total(waiting, ({ backlog }) => backlog)}
        note={waiting.length > 0 ? `oldest ${duration(oldest)}` : "nothing waits"}
        href="events?state=pending"
      />
      <Stat
        name="Dead runs"
        value={total(handlers, ({ dead }) => dead)}
        note="kept until replayed"
        href="events?state=dead"
        alarm
      />
      <Stat name="Conflicts" value={conflicts} note="same time, two statuses" href="entities?conflict=true" alarm />
    </section>
  );
}

const DeadRuns = ({ groups }: { groups: DeadGroup[] }) => (
  <Panel title="Dead runs" aside="By error">
    <Table
      rows={groups}
      columns={[
        [
          "Error",
          ({ error, eventId }) => (
            <a href={`events/${eventId}`}>
              <Text of={error ?? "(no error is kept)"} mono />
            </a>
          ),
          "wide",
        ],
        ["Handler", ({ handler }) => handler],
        ["Runs", ({ count }) => number(count), "number"],
        ["Latest", ({ lastAt }) => <Ago of={lastAt} />, "number"],
        [
          "Actions",
          ({ handler }) => (
            <a
              class="button"
              href={link("handlers/replay", { handler, state: "dead" })}
              aria-label={`Replay ${handler}`}
            >
              Replay…
            </a>
          ),
          "end",
        ],
      ]}
    />
  </Panel>
);

const SourceCard = ({ source, bucketSeconds }: { source: SourceOverview; bucketSeconds: number }) => (
  <section class="panel source">
    <header>
      <h2>
        <a href={link("events", { source: source.name })}>{source.name}</a> <span class="muted">{source.provider}</span>
      </h2>
      {source.backlog > 0 && (
        <span class="badge busy">
          {number(source.backlog)} to dispatch, oldest {duration(source.oldestSeconds)}
        </span>
      )}
    </header>
    <ul class="legend">
      {OUTCOMES.map((kind) => (
        <li class={kind}>
          <b>{number(source.totals[kind])}</b> {kind}
        </li>
      ))}
    </ul>
    <Chart source={source} bucketSeconds={bucketSeconds} />
    <ul class="secrets" aria-label="Secrets">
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

export async function overviewPage(c: AdminContext, operations: Operations) {
  const overview = await operations.overview({ range: filled(c.req.query()).range } as OverviewQuery);
  const { sources, handlers, deadGroups } = overview;
  return page(
    c,
    { title: "Overview", section: "", refreshSeconds: 5 },
    <>
      <Heading title="Overview">
        <nav class="segments" aria-label="Range">
          {RANGES.map((range) => (
            <a href={link("./", { range })} aria-current={range === overview.range ? "true" : undefined}>
              {range}
            </a>
          ))}
        </nav>
      </Heading>
      {overview.empty && sources[0] ? <FirstEvent source={sources[0].name} /> : <Stats overview={overview} />}
      {deadGroups.length > 0 && <DeadRuns groups={deadGroups} />}
      <div class="cards" id="sources">
        {sources.map((source) => (
          <SourceCard source={source} bucketSeconds={overview.bucketSeconds} />
        ))}
      </div>
      {handlers.length > 0 && (
        <Panel title="Handlers" aside={<a href="queues">Jobs in Bull Board</a>}>
          <HandlerTable handlers={handlers} />
        </Panel>
      )}
    </>,
  );
}
