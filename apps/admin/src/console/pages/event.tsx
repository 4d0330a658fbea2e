import { counted } from "@hookwell/core";
import type { BodyView, OperationError } from "@hookwell/operations";
import type { AdminContext } from "../../env.ts";
import type { EventDetail } from "../../operations/schemas/events.ts";
import { orderingWord } from "../../operations/words.ts";
import { tryInput } from "../parts/fields.tsx";
import { Ago, Badge, number, Time } from "../parts/format.tsx";
import { Facts, Heading, Nothing, Notice, Panel } from "../parts/layout.tsx";
import { entityLink, filled, link } from "../parts/links.ts";
import { page, redirect } from "../parts/page.tsx";
import { Offer } from "../parts/role.tsx";
import { Runs } from "../parts/runs.tsx";
import { Headers } from "../parts/tables.tsx";
import { TenantLink } from "../parts/tenant.tsx";
import { Block, MAX_BLOCK, Text } from "../parts/text.tsx";
import { Why } from "../parts/why.tsx";

function Summary({ event }: { event: EventDetail }) {
  const { source, tenant, entity, subject } = event;
  return (
    <div class="panel stack" id="summary">
      <Facts
        of={{
          Tenant: tenant && <TenantLink of={tenant} />,
          Key: <Text of={event.key} max={1000} mono />,
          "Received (UTC)": (
            <>
              <Time of={event.receivedAt} />{" "}
              <span class="muted">
                <Ago of={event.receivedAt} />
              </span>
            </>
          ),
          Origin: event.origin === "delivery" ? null : <Badge of={event.origin.replace("_", "-")} />,
          Duplicates: number(event.duplicates),
          Subject: subject && (
            <a href={link("search", { q: subject })}>
              <Text of={subject} mono />
            </a>
          ),
          Entity: entity && (
            <a href={entityLink({ source, tenant, ...entity })}>
              <Text of={entity.id} mono />
            </a>
          ),
          Scope: entity?.scope && <Text of={entity.scope} mono />,
          Status: entity && <Text of={entity.status} />,
          "Changed (UTC)": entity && <Time of={entity.changedAt} exact />,
        }}
      />
      {event.ordering && (
        <p>
          <Badge of={orderingWord(event)} /> <Why of={event} />{" "}
          {event.otherMode && <Offer href={link("handlers/replay", { id: event.id })}>Replay it…</Offer>}
        </p>
      )}
    </div>
  );
}

function Body({ id, body, raw }: { id: string; body: BodyView | null; raw: boolean }) {
  if (!body) {
    return (
      <Panel title="Body">
        <Nothing>None is kept: it was pruned or erased, or the key was seeded.</Nothing>
      </Panel>
    );
  }
  const text = raw ? body.raw : (body.pretty ?? body.raw);
  const views = (
    <div class="actions">
      {counted(body.bytes, "byte")}
      {body.gzip && ", gzip"}
      {body.format === "binary" && (text === body.raw ? ", shown as base64" : ", not valid UTF-8")}
      {body.pretty !== null && (
        <nav class="segments" aria-label="View">
          <a href={`events/${id}#body`} aria-current={raw ? undefined : "true"}>
            Pretty
          </a>
          <a href={`events/${id}?view=raw#body`} aria-current={raw ? "true" : undefined}>
            Raw
          </a>
        </nav>
      )}
      <a href={`events/${id}/body`}>Download</a>
    </div>
  );
  return (
    <Panel title="Body" aside={views}>
      <Block of={text} label="The body's text" />
      {(body.truncated || text.length > MAX_BLOCK) && (
        <Nothing>This is only its start. Download it for the rest.</Nothing>
      )}
    </Panel>
  );
}

export async function eventPage(c: AdminContext, id: string, mistake?: OperationError) {
  const event = await c.var.operations.getEvent({ id });
  const refreshSeconds = event.state === "pending" && !mistake ? 2 : undefined;
  return page(
    c,
    { title: `Event ${id}`, section: "events", status: mistake?.httpStatus, refreshSeconds },
    <>
      <Heading
        above={
          <>
            <a href={link("events", { source: event.source })}>{event.source}</a> / event {id}
          </>
        }
        title={
          <>
            <Text of={event.type || "(no type)"} /> <Badge of={event.state} />
          </>
        }
      />
      <Summary event={event} />
      {mistake && <Notice of={mistake.message} tone="bad" />}
      <Runs event={event} />
      {event.hidden ? (
        <Nothing>Only operators can see the body and the headers.</Nothing>
      ) : (
        <div class="split">
          <Body id={id} body={event.body} raw={c.req.query("view") === "raw"} />
          <Panel title="Headers">
            {event.headers.length > 0 ? <Headers of={event.headers} /> : <Nothing>None are kept.</Nothing>}
          </Panel>
        </div>
      )}
    </>,
  );
}

/** Always a download: a body that is HTML must never be a page of this origin. */
export async function downloadBody(c: AdminContext, id: string) {
  return c.body((await c.var.operations.getEventBody({ id })).body, 200, {
    "content-type": "application/octet-stream",
    "content-disposition": `attachment; filename="event-${id}.bin"`,
  });
}

/** Replaying a single run needs no preview. If nothing was replayed, the change's page says why. */
export async function replayRun(c: AdminContext, id: string) {
  const { handler = "", state } = filled(await c.req.parseBody());
  const { result: change, mistake } = await tryInput(c.var.operations.replay.start({ handler, id, state }));
  if (!change) return eventPage(c, id, mistake);
  return redirect(c, change.state === "done" && change.done > 0 ? `events/${id}` : `audit/${change.id}`);
}
