import type { AdminContext } from "../../env.ts";
import type { Operations } from "../../operations/index.ts";
import { confirmChange, findOutcome, type Outcome, PreviewButton, Review } from "../parts/confirm.tsx";
import { Select } from "../parts/fields.tsx";
import { Heading } from "../parts/layout.tsx";
import { type Fields, filled } from "../parts/links.ts";
import { page } from "../parts/page.tsx";

const ABOUT =
  "Reads a source's kept events again with today's preset, entity and subject, and corrects what was recorded about them.";

function showReindex(c: AdminContext, sources: readonly string[], { source }: Fields, outcome: Outcome) {
  return page(
    c,
    { title: "Reindex", section: "events", status: outcome.mistake?.status },
    <>
      <Heading above={<a href="events">Events</a>} title="Reindex" below={ABOUT} />
      <form action="reindex" class="panel filters" aria-label="Which source" data-outdates="confirm">
        <Select name="source" values={{ source }} options={sources} required />
        <div class="actions">
          <PreviewButton of={outcome} label="Preview" />
        </div>
      </form>
      <Review of={outcome} action="reindex" fields={{ source }} verb="Reindex" />
    </>,
  );
}

export async function reindexPage(c: AdminContext, operations: Operations, sources: readonly string[]) {
  const { source } = filled(c.req.query());
  const count = () => (source ? operations.reindex.preview({ source }) : undefined);
  return showReindex(c, sources, { source }, await findOutcome(c, operations, "reindex", count));
}

export const startReindex = (c: AdminContext, operations: Operations, sources: readonly string[]) =>
  confirmChange(
    c,
    operations.reindex,
    ({ source = "" }) => ({ source }),
    (fields, outcome) => showReindex(c, sources, fields, outcome),
  );
