import type { AdminContext } from "../../env.ts";
import { type EntityQuery, entityQuery } from "../../operations/schemas/events.ts";
import { Input, TenantInput, tryInput } from "../parts/fields.tsx";
import { Heading, Nothing, Pager } from "../parts/layout.tsx";
import { AwaitingDispatch, FilterForm, FilterNotices, readQuery } from "../parts/lists.tsx";
import { page } from "../parts/page.tsx";
import { EntityTable } from "../parts/tables.tsx";
import { TenantLink } from "../parts/tenant.tsx";

export async function entitiesPage(c: AdminContext) {
  const { query, ignored } = readQuery(c.req.query(), entityQuery.shape);
  const { result, mistake } = await tryInput(c.var.operations.listEntities(query as EntityQuery));
  return page(
    c,
    { title: "Entities", section: "events", status: mistake?.httpStatus },
    <>
      <Heading
        above={query.tenant && <TenantLink of={query.tenant} />}
        title="Entities"
        below="The things that events describe, each with its newest status."
      />
      <FilterForm path="entities" query={query}>
        <Input name="search" values={query} label="Entity id or subject" />
        <TenantInput values={query} />
        <Input name="status" values={query} />
        <Input name="olderThan" values={query} label="Last changed before" hint="2h, or a UTC time" />
        <label class="check">
          <input type="checkbox" name="conflict" value="true" checked={Boolean(query.conflict)} />
          In conflict
        </label>
      </FilterForm>
      <FilterNotices mistake={mistake} ignored={ignored} hints={result?.hints} />
      {result && (
        <>
          <AwaitingDispatch count={result.awaitingDispatch} />
          <div class="panel">
            {result.items.length > 0 ? <EntityTable entities={result.items} /> : <Nothing>No entity matches.</Nothing>}
          </div>
          <Pager path="entities" query={query} next={result.next} />
        </>
      )}
    </>,
  );
}
