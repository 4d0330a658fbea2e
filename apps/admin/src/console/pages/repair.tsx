import type { Child } from "hono/jsx";
import type { AdminContext } from "../../env.ts";
import { changePage } from "../parts/change-page.tsx";
import { type Outcome, PreviewButton } from "../parts/confirm.tsx";
import { AllTenantsBox, EventFilterFields, Select } from "../parts/fields.tsx";
import type { Fields } from "../parts/links.ts";
import { hasTenants } from "../parts/tenant.tsx";

/** What the pages of replay, retry and cancel share. `more` draws any further field. */
const forOneHandler = (more?: (values: Fields) => Child) => ({
  section: "handlers" as const,
  isReady: ({ handler }: Fields) => handler !== undefined,
  toRequest: ({ handler = "", includeDone, allTenants, ...filters }: Fields) => ({
    ...filters,
    handler,
    ...(includeDone === "on" && { includeDone: true }),
    ...(allTenants && { allTenants: true }),
  }),
  form: {
    label: "Which events",
    async content(c: AdminContext, values: Fields, outcome: Outcome) {
      const handlers = await c.var.operations.listHandlers({});
      return (
        <>
          <Select name="handler" values={values} options={handlers.map(({ name }) => name)} required />
          <EventFilterFields values={values} />
          <div class="actions whole">
            <PreviewButton of={outcome} label="Count" />
            {more?.(values)}
            {hasTenants(c.var.sources) && (values.subject || values.entity || values.key) && (
              <AllTenantsBox values={values} />
            )}
          </div>
        </>
      );
    },
  },
});

export const replayPage = changePage({
  change: (operations) => operations.replay,
  title: "Replay",
  about: "Runs one handler again for events whose run is dead, cancelled or missing. No other handler runs.",
  verb: "Replay",
  ...forOneHandler(({ includeDone }) => (
    <label class="check">
      <input type="checkbox" name="includeDone" checked={includeDone === "on"} />
      Include finished runs, each with a new idempotency key
    </label>
  )),
});

export const retryRunsPage = changePage({
  change: (operations) => operations.retry,
  title: "Retry runs",
  about: "Makes one handler's runs that wait for a retry due now. Runs that wait on purpose keep their time.",
  verb: "Retry now",
  ...forOneHandler(),
});

export const cancelPage = changePage({
  change: (operations) => operations.cancel,
  title: "Cancel runs",
  about: "Cancels one handler's pending and dead runs. A replay can bring them back.",
  verb: "Cancel these runs",
  danger: true,
  ...forOneHandler(),
});
