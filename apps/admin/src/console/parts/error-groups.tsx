import { counted } from "@hookwell/core";
import type { ErrorGroup, FailedRuns } from "../../operations/schemas/overview.ts";
import { Ago, number } from "./format.tsx";
import { Panel, Table } from "./layout.tsx";
import { link } from "./links.ts";
import { Offer } from "./role.tsx";
import { Text } from "./text.tsx";

const Repair = ({ handler, areDead }: { handler: string; areDead?: boolean }) =>
  areDead ? (
    <Offer
      class="button"
      href={link("handlers/replay", { handler, state: "dead" })}
      aria-label={`Replay all dead runs of ${handler}`}
    >
      Replay handler…
    </Offer>
  ) : (
    <Offer
      class="button"
      href={link("handlers/retry", { handler })}
      aria-label={`Retry all waiting runs of ${handler}`}
    >
      Retry handler…
    </Offer>
  );

/** Without `areDead`, the runs wait for a retry. */
export const ErrorGroupTable = ({ groups, areDead }: { groups: ErrorGroup[]; areDead?: boolean }) => (
  <Table
    rows={groups}
    columns={[
      [
        "Error",
        ({ error, eventId }) => (
          <a href={`events/${eventId}`}>
            <Text of={error ?? "(no error is kept)"} max={410} mono />
          </a>
        ),
        "wide",
      ],
      ["Handler", ({ handler }) => <a href={link("handler", { name: handler })}>{handler}</a>],
      [
        "Runs",
        ({ id, handler, count, exact }) => {
          const text = number(count) + (exact ? "" : "+");
          return areDead ? <a href={link("events", { deadIn: handler, errorGroup: id })}>{text}</a> : text;
        },
        "number",
      ],
      ["Latest", ({ lastAt }) => <Ago of={lastAt} />, "number"],
      ["Actions", ({ handler }) => <Repair handler={handler} areDead={areDead} />, "end"],
    ]}
  />
);

const leftOut = (omitted: number, noun: string) =>
  `This table leaves out ${counted(omitted, `older or rarer ${noun}`)}, which may have other errors.`;

export const FailedRunPanels = ({ of }: { of: FailedRuns }) => (
  <>
    {of.retryingGroups.length > 0 && (
      <Panel title="Retrying runs" aside="By error">
        <ErrorGroupTable groups={of.retryingGroups} />
        {of.omittedRetryingRuns > 0 && <p class="more">{leftOut(of.omittedRetryingRuns, "run")}</p>}
      </Panel>
    )}
    {of.deadGroups.length > 0 && (
      <Panel title="Dead runs" aside="By error">
        <ErrorGroupTable groups={of.deadGroups} areDead />
        {of.omittedDeadRuns > 0 && (
          <p class="more">
            {leftOut(of.omittedDeadRuns, "dead run")} <a href="handlers/dead">Group them all</a>
          </p>
        )}
      </Panel>
    )}
  </>
);
