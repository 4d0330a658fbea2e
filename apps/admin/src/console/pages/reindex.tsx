import { changePage } from "../parts/change-page.tsx";
import { PreviewButton } from "../parts/confirm.tsx";
import { SourceSelect } from "../parts/fields.tsx";

export const reindexPage = changePage({
  change: (operations) => operations.reindex,
  section: "events",
  title: "Reindex",
  about:
    "Reads a source's kept events again with today's preset, entity and subject, and corrects what was recorded about them.",
  verb: "Reindex",
  isReady: ({ source }) => source !== undefined,
  toRequest: ({ source = "" }) => ({ source }),
  form: {
    label: "Which source",
    content: (_, values, outcome) => (
      <>
        <SourceSelect values={values} required />
        <div class="actions">
          <PreviewButton of={outcome} label="Preview" />
        </div>
      </>
    ),
  },
});
