import type { AdminContext } from "../../env.ts";
import type { Operations } from "../../operations/index.ts";
import { confirmChange, findOutcome, type Outcome, PreviewButton, Review } from "../parts/confirm.tsx";
import { Input, Select, TenantInput } from "../parts/fields.tsx";
import { Heading } from "../parts/layout.tsx";
import { type Fields, filled } from "../parts/links.ts";
import { page } from "../parts/page.tsx";

const ABOUT = "Lists the vendor's events since a time, and stores those that never arrived. Their handlers then run.";

const requestOf = ({ source = "", since = "", tenant }: Fields) => ({ source, since, tenant });

function showCatchUp(c: AdminContext, sources: readonly string[], fields: Fields, outcome: Outcome) {
  return page(
    c,
    { title: "Catch up", section: "events", status: outcome.mistake?.status },
    <>
      <Heading above={<a href="events">Events</a>} title="Catch up" below={ABOUT} />
      <form action="catch-up" class="panel filters" aria-label="Which events" data-outdates="confirm">
        <Select name="source" values={fields} options={sources} required />
        <TenantInput values={fields} />
        <Input name="since" values={{ since: "6h", ...fields }} hint="6h, or a UTC time" />
        <div class="actions">
          <PreviewButton of={outcome} label="Preview" />
        </div>
      </form>
      <Review of={outcome} action="catch-up" fields={requestOf(fields)} verb="Catch up" always />
    </>,
  );
}

export async function catchUpPage(c: AdminContext, operations: Operations, sources: readonly string[]) {
  const fields = filled(c.req.query());
  // A link names only the source, and opening it should not call the vendor.
  const isSubmitted = c.req.query("since") !== undefined;
  const count = () => (isSubmitted ? operations.catchUp.preview(requestOf(fields)) : undefined);
  return showCatchUp(c, sources, fields, await findOutcome(c, operations, "catch-up", count));
}

export const startCatchUp = (c: AdminContext, operations: Operations, sources: readonly string[]) =>
  confirmChange(c, operations.catchUp, requestOf, (fields, outcome) => showCatchUp(c, sources, fields, outcome));
