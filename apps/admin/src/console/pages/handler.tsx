import type { AdminContext } from "../../env.ts";
import type { HandlerDetail, OverviewQuery } from "../../operations/schemas/overview.ts";
import { Chart, Legend, RangeChoice } from "../parts/chart.tsx";
import { FailedRunPanels } from "../parts/error-groups.tsx";
import { FindingRows } from "../parts/findings.tsx";
import { duration, number } from "../parts/format.tsx";
import { describeSubscription, HandlerStates, HandlerTable } from "../parts/handler-table.tsx";
import { Heading, Panel } from "../parts/layout.tsx";
import { filled, link } from "../parts/links.ts";
import { page } from "../parts/page.tsx";
import { Offer } from "../parts/role.tsx";
import { handlerActions } from "./handlers.tsx";

const OUTCOMES = ["done", "failed"] as const;

const describeDurations = ({ meanMs, longestMs }: HandlerDetail["totals"]) =>
  `mean ${number(meanMs)} ms, longest ${number(longestMs)} ms`;

const Charts = ({ of: { handler, totals, series, bucketSeconds } }: { of: HandlerDetail }) => (
  <div class="cards" id="charts">
    <section class="panel source" id="attempts">
      <header>
        <h2>Attempts</h2>
      </header>
      <Legend label="Outcomes" kinds={OUTCOMES} totals={totals} />
      <Chart
        title={`Attempts of ${handler.name}`}
        kinds={OUTCOMES}
        series={series}
        scale={(peak) => (peak > 0 ? `peak ${number(peak)} in ${duration(bucketSeconds)}` : "no attempts")}
      />
    </section>
    <section class="panel source" id="duration">
      <header>
        <h2>Duration</h2>
      </header>
      <ul class="legend" aria-label="Durations">
        <li class="meanMs">{describeDurations(totals)}</li>
      </ul>
      <Chart
        title={`Mean duration of ${handler.name}`}
        kinds={["meanMs"]}
        series={series}
        scale={(peak) => `highest mean ${number(peak)} ms`}
        describe={describeDurations}
      />
    </section>
  </div>
);

export async function handlerPage(c: AdminContext) {
  const { name = "", range } = filled(c.req.query());
  const detail = await c.var.operations.getHandler({ name, range: range as OverviewQuery["range"] });
  const { handler } = detail;
  // Their errors are on this page.
  const trouble = detail.findings.filter(({ level }) => level !== "ok").map((one) => ({ ...one, link: null }));
  return page(
    c,
    { title: name, section: "handlers", refreshSeconds: 5 },
    <>
      <Heading
        above={<a href="handlers">Handlers</a>}
        title={
          <>
            {name} <HandlerStates of={handler} />
          </>
        }
        below={describeSubscription(handler)}
      >
        <RangeChoice of={detail.range} path="handler" query={{ name }} />
        {handler.delayed > 0 && (
          <Offer class="button primary" href={link("handlers/retry", { handler: name })}>
            Retry now
          </Offer>
        )}
      </Heading>
      {trouble.length > 0 && (
        <Panel title="Needs attention">
          <FindingRows of={trouble} />
        </Panel>
      )}
      <FailedRunPanels of={detail} />
      <Charts of={detail} />
      <div class="panel" id="runs">
        <HandlerTable handlers={[handler]} actions={handlerActions} />
      </div>
    </>,
  );
}
