import { counted } from "@hookwell/core";
import type { AdminContext } from "../../env.ts";
import { type RejectionSummary, rejectionQuery } from "../../operations/schemas/rejections.ts";
import { changePage } from "../parts/change-page.tsx";
import { Input, SourceSelect, TenantInput, tryInput } from "../parts/fields.tsx";
import { Badge, Time } from "../parts/format.tsx";
import { Facts, Heading, Nothing, Pager, Panel, Table } from "../parts/layout.tsx";
import { link } from "../parts/links.ts";
import { addressWithMoment, FilterForm, FilterNotices, ListSummary, readAsOf, readQuery } from "../parts/lists.tsx";
import { page, redirect } from "../parts/page.tsx";
import { Offer } from "../parts/role.tsx";
import { Headers } from "../parts/tables.tsx";
import { SourceCell, TenantLink } from "../parts/tenant.tsx";
import { Sentence } from "../parts/text.tsx";

const retryState = ({ retryable, retryState }: RejectionSummary) => (
  <Badge of={retryState ?? (retryable ? "possible" : null)} />
);

export async function rejectionsPage(c: AdminContext) {
  const address = addressWithMoment("rejections", c.req.query());
  if (address) return redirect(c, address);
  const { query, ignored } = readQuery(c.req.query(), { ...rejectionQuery.shape, asOf: true });
  const { result, mistake } = await tryInput(readAsOf(query, c.var.operations.listRejections));
  const { items = [], next = null } = result ?? {};
  const toRetry = query.source ?? items.find(({ retryable }) => retryable)?.source;
  return page(
    c,
    { title: "Rejections", section: "rejections", status: mistake?.httpStatus },
    <>
      <Heading
        title="Rejections"
        below={
          result && (
            <>
              <ListSummary text={counted(result.kept, "kept rejection")} path="rejections" filters={result.filters} />{" "}
              Open one to learn why it was refused.
            </>
          )
        }
      >
        <Offer class="button" href={link("rejections/retry", { source: toRetry, tenant: query.tenant })}>
          Retry…
        </Offer>
      </Heading>
      <FilterForm path="rejections" query={query}>
        <SourceSelect values={query} />
        <TenantInput values={query} />
        <Input name="code" values={query} hint="signature_mismatch" />
        <Input name="since" values={query} hint="6h, or a UTC time" />
        <Input name="until" values={query} hint="now, or a UTC time" />
      </FilterForm>
      <FilterNotices mistake={mistake} ignored={ignored} hints={result?.hints} />
      <div class="panel" hidden={!result}>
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
              ["Source", (rejection) => <SourceCell {...rejection} />],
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

export async function rejectionPage(c: AdminContext, id: string) {
  const rejection = await c.var.operations.explainRejection({ id });
  const { source, tenant, bodyBytes } = rejection;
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
          <Offer class="button" href={link("rejections/retry", { source, tenant })}>
            Retry this {tenant ? "tenant" : "source"}'s rejections…
          </Offer>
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
            Tenant: tenant && <TenantLink of={tenant} />,
            "Received (UTC)": <Time of={rejection.receivedAt} />,
            Request: `${rejection.method}, ${bodyBytes === null ? "body not kept" : counted(bodyBytes, "byte")}`,
            Retry: retryState(rejection),
            "The sender was told": <Sentence of={rejection.detail} />,
          }}
        />
      </div>
      <div class="split">
        <Panel title="Headers">
          {rejection.hidden ? <Nothing>Only operators can see them.</Nothing> : <Headers of={rejection.headers} />}
        </Panel>
        <div class="column">
          <Causes title="Ruled out" of={rejection.tried} />
          <Causes title="Not checked" of={rejection.unchecked} />
        </div>
      </div>
    </>,
  );
}

export const retryPage = changePage({
  change: (operations) => operations.retryRejections,
  section: "rejections",
  title: "Retry rejections",
  about: "Ingest verifies again, with its present secrets, the deliveries that failed only on their signature.",
  verb: "Retry",
  defaults: (c) => ({ source: c.var.sources[0]?.name }),
  toRequest: ({ source = "", tenant }) => ({ source, tenant }),
  form: {
    label: "Which source",
    content: (_, values) => (
      <>
        <SourceSelect values={values} required />
        <TenantInput values={values} />
        <div class="actions">
          <button type="submit">Count</button>
        </div>
      </>
    ),
  },
});
