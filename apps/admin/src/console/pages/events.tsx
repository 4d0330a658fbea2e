import { counted } from "@hookwell/core";
import { EVENT_FILTERS, RUN_FILTERS } from "@hookwell/operations";
import type { AdminContext } from "../../env.ts";
import { eventQuery } from "../../operations/schemas/events.ts";
import { EventFilterFields, tryInput } from "../parts/fields.tsx";
import { Heading, Nothing, Pager } from "../parts/layout.tsx";
import { type Fields, link } from "../parts/links.ts";
import {
  AwaitingDispatch,
  addressWithMoment,
  FilterForm,
  FilterNotices,
  ListSummary,
  readAsOf,
  readQuery,
  totalText,
} from "../parts/lists.tsx";
import { page, redirect } from "../parts/page.tsx";
import { Offer } from "../parts/role.tsx";
import { EventTable } from "../parts/tables.tsx";
import { canBackfill } from "./backfill.tsx";

const PendingWithDeadRun = ({ count, query }: { count: number | undefined; query: Fields }) =>
  count ? (
    <p class="notice warn">
      This list leaves out {counted(count, "event")} with a dead run, because another handler's run is still pending.{" "}
      <a href={link("events", { deadIn: "*", ...query, state: undefined, cursor: undefined })}>
        List every event with a dead run
      </a>
    </p>
  ) : null;

/** A replay has fewer filters than this list, so the button's label changes if it would select other events. */
function ReplayButton({ query }: { query: Fields }) {
  const { deadIn, errorGroup, retryingIn, scheduledIn, waitingIn } = query;
  const filters = readQuery(query, EVENT_FILTERS).query;
  if (retryingIn || scheduledIn || waitingIn) return null;
  const dead = deadIn && { handler: deadIn === "*" ? undefined : deadIn, state: "dead" };
  return (
    <Offer class="button" href={link("handlers/replay", { ...filters, ...dead })}>
      {errorGroup || (deadIn && (query.state ?? "dead") !== "dead") ? "Replay all its dead runs…" : "Replay these…"}
    </Offer>
  );
}

export async function eventsPage(c: AdminContext) {
  const address = addressWithMoment("events", c.req.query());
  if (address) return redirect(c, address);
  const { query, ignored } = readQuery(c.req.query(), { ...eventQuery.shape, asOf: true });
  const { result, mistake } = await tryInput(
    readAsOf(query, (filters) => c.var.operations.listEvents({ ...filters, count: "true" })),
  );
  return page(
    c,
    { title: "Events", section: "events", status: mistake?.httpStatus },
    <>
      <Heading
        title="Events"
        below={
          result?.total && (
            <ListSummary text={totalText(result.total, "event")} path="events" filters={result.filters} />
          )
        }
      >
        <a class="button quiet" href="entities">
          Entities
        </a>

        <Offer class="button quiet" href="seed">
          Seed keys…
        </Offer>
        {c.var.sources.some(canBackfill) && (
          <Offer class="button quiet" href="backfill">
            Backfill…
          </Offer>
        )}
        <Offer class="button quiet" href="reindex">
          Reindex…
        </Offer>
        {result && <ReplayButton query={result.filters} />}
      </Heading>
      <FilterForm path="events" query={query}>
        <EventFilterFields values={query} more={RUN_FILTERS} />
      </FilterForm>
      <FilterNotices mistake={mistake} ignored={ignored} hints={result?.hints} />
      {result && (
        <>
          <AwaitingDispatch count={result.awaitingDispatch} />
          <PendingWithDeadRun count={result.pendingWithDeadRun} query={query} />
          <div class="panel">
            {result.items.length > 0 ? <EventTable events={result.items} /> : <Nothing>No event matches.</Nothing>}
          </div>
          <Pager path="events" query={query} next={result.next} />
        </>
      )}
    </>,
  );
}
