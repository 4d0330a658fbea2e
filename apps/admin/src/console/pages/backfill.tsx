import { canAsk, type Source } from "@hookwell/core";
import { changePage } from "../parts/change-page.tsx";
import { PreviewButton } from "../parts/confirm.tsx";
import { Input, Select, TenantInput } from "../parts/fields.tsx";

export const canBackfill = (source: Source) => Boolean(source.provider.listEntities) && canAsk(source);

const listIn = (typed = "") => typed.split(/[\s,]+/).filter(Boolean);

export const backfillPage = changePage({
  change: (operations) => operations.backfill,
  section: "events",
  title: "Backfill",
  about: "Stores every existing object of some kinds from the vendor's API. Only the handlers that you name run.",
  verb: "Start the backfill",
  always: true,
  // A link names only the source, and opening it should not call the vendor.
  isReady: (_, c) => c.req.query("kind") !== undefined,
  toRequest: ({ source = "", kind, handler, tenant }) => ({
    source,
    kind: listIn(kind),
    handler: listIn(handler),
    tenant,
  }),
  form: {
    label: "Which objects",
    content: (c, values, outcome) => (
      <>
        <Select
          name="source"
          values={values}
          options={c.var.sources.filter(canBackfill).map(({ name }) => name)}
          required
        />
        <TenantInput values={values} />
        <Input name="kind" label="Kinds" values={values} hint="customer, subscription" />
        <Input name="handler" label="Handlers" values={values} hint="none" />
        <div class="actions">
          <PreviewButton of={outcome} label="Preview" />
        </div>
      </>
    ),
  },
});
