import { OperationError } from "@hookwell/operations";
import type { AdminContext } from "../../env.ts";
import { confirmChange, findOutcome, type Outcome, PreviewButton, Review } from "../parts/confirm.tsx";
import { Input, SourceSelect, TenantInput, tryInput } from "../parts/fields.tsx";
import { Heading } from "../parts/layout.tsx";
import { type Fields, filled, link } from "../parts/links.ts";
import { Post, page, redirect } from "../parts/page.tsx";

const ABOUT =
  "Marks keys that an earlier receiver has handled. They arrive as duplicates, and their waiting runs are cancelled.";

const showSeed = (c: AdminContext, values: Fields, outcome: Outcome) =>
  page(
    c,
    { title: "Seed keys", section: "events", status: outcome.mistake?.httpStatus },
    <>
      <Heading above={<a href="events">Events</a>} title="Seed keys" below={ABOUT} />
      <Review of={outcome} action="seed/start" verb="Seed" />
      <Post action="seed" class="panel stack narrow" upload outdates="confirm">
        <SourceSelect values={values} required />
        <TenantInput values={values} />
        <label>
          Keys, one a line
          <textarea name="keys" rows={6} class="mono" spellcheck={false}>
            {values.keys}
          </textarea>
        </label>
        <label>
          Or a text file or CSV export, up to 16 MB
          <input type="file" name="file" data-max-megabytes="16" />
        </label>
        <Input name="column" values={values} label="Column of keys, if there are several" hint="A name or a number" />
        <label class="check">
          <input type="checkbox" name="unchecked" checked={Boolean(values.unchecked)} />
          Unchecked: also take keys that look damaged, or have unusual characters
        </label>
        <div class="actions">
          <PreviewButton of={outcome} label="Count" />
        </div>
      </Post>
    </>,
  );

const requestOf = ({ source = "", tenant, column, unchecked, keys = "" }: Fields) => ({
  source,
  tenant,
  column,
  file: keys,
  ...(unchecked && { unchecked: true }),
});

export const seedPage = async (c: AdminContext) =>
  showSeed(c, filled(c.req.query()), await findOutcome(c, c.var.operations.seed));

/** The keys are stored with the preview, so the confirmation need not carry them, however many they are. */
export async function previewSeed(c: AdminContext) {
  const form = await c.req.parseBody();
  const fields = filled(form);
  const upload = form.file instanceof File && form.file.size > 0 ? form.file : undefined;
  async function count() {
    if (upload && fields.keys) throw new OperationError("invalid_request", "Type keys or choose a file, not both.");
    if (!upload && !fields.keys) {
      throw new OperationError("invalid_request", "Type keys, or choose a file. A file must be chosen for each count.");
    }
    return c.var.operations.seed.preview(
      requestOf({ ...fields, keys: upload ? await upload.text() : String(form.keys ?? "") }),
    );
  }
  const { result, mistake } = await tryInput(count());
  if (!result) return showSeed(c, fields, { mistake });
  const { source, tenant, column, unchecked } = fields;
  return redirect(c, link("seed", { preview: result.id, source, tenant, column, unchecked }));
}

export const startSeed = (c: AdminContext) => confirmChange(c, c.var.operations.seed, requestOf, showSeed);
