import type { AdminContext } from "../../env.ts";
import type { TenantDetail, TenantSource } from "../../operations/schemas/tenants.ts";
import { Input, tryInput } from "../parts/fields.tsx";
import { Findings, verdictOf } from "../parts/findings.tsx";
import { Ago, Count, number } from "../parts/format.tsx";
import { HandlerTable } from "../parts/handler-table.tsx";
import { Heading, Notice, Panel, Table } from "../parts/layout.tsx";
import { filled, link } from "../parts/links.ts";
import { page } from "../parts/page.tsx";
import { None, Sentence, Text } from "../parts/text.tsx";

const Sources = ({ of }: { of: TenantSource[] }) => (
  <Panel title="Sources">
    <Table
      rows={of}
      columns={[
        [
          "Source",
          ({ name, path }) => (
            <>
              <b>{name}</b>
              <div class="muted">
                <Text of={path} mono />
              </div>
            </>
          ),
          "wide",
        ],
        [
          "Last event",
          ({ lastEvent }) =>
            lastEvent ? (
              <>
                <a href={`events/${lastEvent.id}`}>
                  <Text of={lastEvent.type || "(no type)"} max={60} />
                </a>
                <div class="muted">
                  <Ago of={lastEvent.receivedAt} />
                </div>
              </>
            ) : (
              <None />
            ),
        ],
        ["Last delivery", ({ lastDeliveryAt }) => (lastDeliveryAt ? <Ago of={lastDeliveryAt} /> : <None />)],
        ["Own secrets", ({ secrets }) => (secrets === null ? <None /> : <Count of={secrets} />), "number"],
        ["To dispatch", ({ backlog }) => <Count of={backlog} />, "number"],
      ]}
    />
  </Panel>
);

function Rejections({ tenant: { id, sources } }: { tenant: TenantDetail }) {
  const rows = sources.flatMap(({ name, rejections }) => rejections.map((group) => ({ source: name, ...group })));
  if (rows.length === 0) return null;
  return (
    <Panel title="Rejections" aside={<a href={link("rejections", { tenant: id })}>List them all</a>}>
      <Table
        rows={rows}
        columns={[
          [
            "Refused as",
            ({ latestId, code, explanation }) => (
              <>
                <a class="mono" href={`rejections/${latestId}`}>
                  {code}
                </a>
                <div class="muted">
                  <Sentence of={explanation} />
                </div>
              </>
            ),
            "wide",
          ],
          ["Source", ({ source }) => source],
          ["Kept", ({ count }) => number(count), "number"],
          ["Latest", ({ lastAt }) => <Ago of={lastAt} />, "number"],
        ]}
      />
    </Panel>
  );
}

const Tenant = ({ of: tenant }: { of: TenantDetail }) => (
  <>
    <Heading
      above={<a href="tenants">Tenants</a>}
      title={<Text of={tenant.id} max={255} />}
      below={verdictOf(tenant.findings)}
    >
      <a class="button quiet" href={link("entities", { tenant: tenant.id })}>
        Entities
      </a>
      <a class="button" href={link("events", { tenant: tenant.id })}>
        List its events
      </a>
    </Heading>
    <Findings of={tenant.findings} />
    <Sources of={tenant.sources} />
    <Rejections tenant={tenant} />
    {tenant.handlers.length > 0 && (
      <Panel title="Handlers" aside="This tenant's runs">
        <HandlerTable handlers={tenant.handlers} tenant={tenant.id} />
      </Panel>
    )}
  </>
);

/** Tenants are in the user's own database, so there is no list of them, only a form that opens one. */
export async function tenantPage(c: AdminContext) {
  const { id } = filled(c.req.query());
  const { result, mistake } = id ? await tryInput(c.var.operations.getTenant({ id })) : {};
  if (result) return page(c, { title: "Tenant", section: "tenants", refreshSeconds: 10 }, <Tenant of={result} />);
  return page(
    c,
    { title: "Tenants", section: "tenants", status: mistake?.httpStatus },
    <>
      <Heading title="Tenants" below="Check whether one customer's connection is working." />
      <form action="tenants" class="panel filters" aria-label="Which tenant">
        <Input name="id" values={{ id }} label="Tenant id" />
        <div class="actions">
          <button type="submit" class="primary">
            Check
          </button>
        </div>
      </form>
      {mistake && <Notice of={mistake.message} tone="bad" />}
    </>,
  );
}
