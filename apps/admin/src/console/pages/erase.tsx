import type { AdminContext } from "../../env.ts";
import { confirmChange, findOutcome, type Outcome, PreviewButton, Review } from "../parts/confirm.tsx";
import { TenantInput, tryInput } from "../parts/fields.tsx";
import { Heading } from "../parts/layout.tsx";
import { type Fields, filled, link } from "../parts/links.ts";
import { Post, page, redirect } from "../parts/page.tsx";
import { hasTenants } from "../parts/tenant.tsx";

const ABOUT =
  "Blanks one person's bodies, headers and errors, and cancels their open runs. Keys stay, so a vendor's retry cannot bring the data back.";

const showErase = (c: AdminContext, request: ReturnType<typeof requestOf>, outcome: Outcome) =>
  page(
    c,
    { title: "Erase", section: "erase", status: outcome.mistake?.status },
    <>
      <Heading title="Erase" below={ABOUT} />
      <Post action="erase" class="panel filters" outdates="confirm">
        <label class="double">
          Subject
          <input name="subject" value={request.subject} required dir="auto" autocomplete="off" spellcheck={false} />
        </label>
        <TenantInput values={{ tenant: request.tenant }} />
        <div class="actions">
          {(hasTenants(c.var.sources) || outcome.mistake) && (
            <label class="check">
              <input type="checkbox" name="allTenants" checked={request.allTenants} />
              All tenants
            </label>
          )}
          <PreviewButton of={outcome} label="Preview" />
        </div>
      </Post>
      <Review of={outcome} action="erase/start" verb="Erase for good" danger always />
    </>,
  );

const requestOf = ({ subject = "", tenant, allTenants }: Fields) => ({
  subject,
  tenant,
  allTenants: allTenants ? true : undefined,
});

export async function erasePage(c: AdminContext) {
  const outcome = await findOutcome(c, c.var.operations.erase);
  return showErase(c, requestOf({ ...filled(c.req.query()), subject: outcome.preview?.subject }), outcome);
}

/** The subject is posted and stored with the preview, which keeps it out of the address and so out of a proxy's log. */
export async function previewErasure(c: AdminContext) {
  const form = await c.req.parseBody();
  const { tenant, allTenants } = filled(form);
  const request = requestOf({ subject: String(form.subject ?? ""), tenant, allTenants });
  const { result, mistake } = await tryInput(c.var.operations.erase.preview(request));
  if (!result) return showErase(c, request, { mistake });
  return redirect(c, link("erase", { preview: result.id, tenant, allTenants }));
}

export const startErasure = (c: AdminContext) =>
  confirmChange(c, c.var.operations.erase, requestOf, (_, fields, outcome) => showErase(c, requestOf(fields), outcome));
