import type { AdminContext } from "../../env.ts";
import type { Operations, RejectionSummary } from "../../operations/index.ts";
import { Confirm } from "../parts/confirm.tsx";
import { Input, Select } from "../parts/fields.tsx";
import { Badge, counted, Time } from "../parts/format.tsx";
import { Facts, Heading, Nothing, Pager, Panel, Table } from "../parts/layout.tsx";
import { filled, link } from "../parts/links.ts";
import { page, redirect } from "../parts/page.tsx";
import { Headers } from "../parts/tables.tsx";
import { Sentence } from "../parts/text.tsx";

const retryState = ({ retryable, retryState }: RejectionSummary) => (
  <Badge of={retryState ?? (retryable ? "possible" : null)} />
);

export async function rejectionsPage(c: AdminContext, operations: Operations, sources: readonly string[]) {
  const query = filled(c.req.query());
  const { items, next } = await operations.listRejections(query);
  const toRetry = query.source ?? items.find(({ retryable }) => retryable)?.source;
  return page(
    c,
    { title: "Rejections", section: "rejections" },
    <>
      <Heading title="Rejections" below="Deliveries that were refused. Open one to learn why.">
        <a class="button" href={link("rejections/retry", { source: toRetry })}>
          Retry…
        </a>
      </Heading>
      <form action="rejections" class="panel filters" aria-label="Filters">
        <Select name="source" values={query} options={sources} />
        <Input name="code" values={query} hint="signature_mismatch" />
        <div class="actions">
          <button type="submit" class="primary">
            Filter
          </button>
        </div>
      </form>
      <div class="panel">
        {items.length === 0 ? (
          <Nothing>No rejection matches.</Nothing>
        ) : (
          <Table
            rows={items}
            columns={[
              [
                "Refused as",
                ({ id, code, detail }) => (
                  <>
                    <a class="mono" href={`rejections/${id}`}>
                      {code}
                    </a>
                    <div class="muted">
                      <Sentence of={detail} />
                    </div>
                  </>
                ),
                "wide",
              ],
              ["Source", ({ source }) => source],
              ["Retry", retryState],
              ["Received (UTC)", ({ receivedAt }) => <Time of={receivedAt} />, "number"],
            ]}
          />
        )}
      </div>
      <Pager path="rejections" query={query} next={next} />
    </>,
  );
}

const Causes = ({ title, of }: { title: string; of: string[] }) =>
  of.length === 0 ? null : (
    <Panel title={title}>
      <ul class="rows">
        {of.map((cause) => (
          <li>
            <p>
              <Sentence of={cause} />
            </p>
          </li>
        ))}
      </ul>
    </Panel>
  );

export async function rejectionPage(c: AdminContext, operations: Operations, id: string) {
  const rejection = await operations.explainRejection(id);
  const { source, bodyBytes } = rejection;
  return page(
    c,
    { title: `Rejection ${id}`, section: "rejections" },
    <>
      <Heading
        above={
          <>
            <a href={link("rejections", { source })}>{source}</a> / rejection {id}
          </>
        }
        title={rejection.code}
      >
        {rejection.retryable && (
          <a class="button" href={link("rejections/retry", { source })}>
            Retry this source's…
          </a>
        )}
      </Heading>
      <div class="panel stack">
        <h2 class="lead">
          <Sentence of={rejection.explanation} />
        </h2>
        <p>
          <Sentence of={rejection.remedy} />
        </p>
        <Facts
          of={{
            "Received (UTC)": <Time of={rejection.receivedAt} />,
            Request: `${rejection.method}, ${bodyBytes === null ? "body not kept" : counted(bodyBytes, "byte")}`,
            Retry: retryState(rejection),
            "The sender was told": <Sentence of={rejection.detail} />,
          }}
        />
      </div>
      <div class="split">
        <Panel title="Headers">
          <Headers of={rejection.headers} />
        </Panel>
        <div class="column">
          <Causes title="Ruled out" of={rejection.tried} />
          <Causes title="Not checked" of={rejection.unchecked} />
        </div>
      </div>
    </>,
  );
}

export async function retryPage(c: AdminContext, operations: Operations, sources: readonly string[]) {
  const { source = sources[0] ?? "" } = filled(c.req.query());
  const preview = await operations.retryRejections.preview({ source });
  return page(
    c,
    { title: "Retry rejections", section: "rejections" },
    <>
      <Heading
        above={<a href="rejections">Rejections</a>}
        title="Retry rejections"
        below="Ingest verifies again, with its present secrets, the deliveries that failed on their signature alone."
      />
      <form action="rejections/retry" class="panel filters" aria-label="Which source" data-outdates="confirm">
        <Select name="source" values={{ source }} options={sources} required />
        <div class="actions">
          <button type="submit">Count</button>
        </div>
      </form>
      <Confirm preview={preview} action="rejections/retry" fields={{ source }} verb="Retry" />
    </>,
  );
}

export async function startRetry(c: AdminContext, operations: Operations) {
  const { source = "" } = filled(await c.req.parseBody());
  return redirect(c, `audit/${(await operations.retryRejections.start({ source })).id}`);
}
