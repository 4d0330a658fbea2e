import { changePage } from "../parts/change-page.tsx";
import { PreviewButton } from "../parts/confirm.tsx";
import { Input, Select, TenantInput } from "../parts/fields.tsx";

export const catchUpPage = changePage({
  change: (operations) => operations.catchUp,
  section: "events",
  title: "Catch up",
  about: "Lists the vendor's events since a time, and stores those that never arrived. Their handlers then run.",
  verb: "Catch up",
  always: true,
  // A link names only the source, and opening it should not call the vendor.
  isReady: (_, c) => c.req.query("since") !== undefined,
  toRequest: ({ source = "", since = "", tenant }) => ({ source, since, tenant }),
  form: {
    label: "Which events",
    content: (c, values, outcome) => (
      <>
        <Select
          name="source"
          values={values}
          options={c.var.sources.filter(({ options }) => options.catchUp).map(({ name }) => name)}
          required
        />
        <TenantInput values={values} />
        <Input name="since" values={{ since: "6h", ...values }} hint="6h, or a UTC time" />
        <div class="actions">
          <PreviewButton of={outcome} label="Preview" />
        </div>
      </>
    ),
  },
});
