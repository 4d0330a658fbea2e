import type { AdminContext } from "../../env.ts";
import { confirmChange, findOutcome, type Outcome, PreviewButton, Review } from "../parts/confirm.tsx";
import { AllTenantsBox, TenantInput, tryInput } from "../parts/fields.tsx";
import { number } from "../parts/format.tsx";
import { Heading } from "../parts/layout.tsx";
import { type Fields, filled, link } from "../parts/links.ts";
import { Post, page, redirect } from "../parts/page.tsx";
import { hasTenants } from "../parts/tenant.tsx";
import { Text } from "../parts/text.tsx";

const ABOUT = "Removes one person's data, cancels their open runs, and keeps their past events from coming back.";
const ABOUT_TENANTS = " With a tenant and no subject, it erases that whole tenant.";

const SubjectBox = ({ subject, count }: { subject: string; count?: number }) => (
  <label class="check">
    <input type="checkbox" name="subject" value={subject} checked={count === undefined} />
    <span>
      Also <Text of={subject} max={60} mono /> {count !== undefined && `(${number(count)} more)`}
    </span>
  </label>
);

function showErase(c: AdminContext, [first, ...others]: string[], values: Fields, outcome: Outcome) {
  const withTenants = hasTenants(c.var.sources);
  const offered = outcome.preview?.furtherSubjects ?? [];
  return page(
    c,
    { title: "Erase", section: "erase", status: outcome.mistake?.httpStatus },
    <>
      <Heading title="Erase" below={withTenants ? ABOUT + ABOUT_TENANTS : ABOUT} />
      <Post action="erase" class="panel filters" outdates="confirm">
        <label class="double">
          Subject
          <input
            name="subject"
            value={first}
            required={!withTenants}
            dir="auto"
            autocomplete="off"
            spellcheck={false}
          />
        </label>
        <TenantInput values={values} />
        {others.length + offered.length > 0 && (
          <div class="actions whole">
            {[...others.map((subject) => ({ subject })), ...offered].map((one) => (
              <SubjectBox {...one} />
            ))}
          </div>
        )}
        <div class="actions">
          {(withTenants || outcome.mistake) && <AllTenantsBox values={values} />}
          <PreviewButton of={outcome} label="Preview" />
        </div>
      </Post>
      <Review of={outcome} action="erase/start" verb="Erase for good" danger always />
    </>,
  );
}

const tenantsOf = ({ tenant, allTenants }: Fields) => ({ tenant, allTenants: allTenants ? true : undefined });

export async function erasePage(c: AdminContext) {
  const outcome = await findOutcome(c, c.var.operations.erase);
  return showErase(c, outcome.preview?.subjects ?? [], filled(c.req.query()), outcome);
}

/** Subjects are posted and stored with the preview, which keeps them out of the address and so out of a proxy's log. */
export async function previewErasure(c: AdminContext) {
  const form = await c.req.parseBody({ all: true });
  const { tenant, allTenants } = filled(form);
  const values = { tenant, allTenants };
  const subjects = [form.subject ?? []].flat().map(String).filter(Boolean);
  const request = { subject: subjects.length > 0 ? subjects : undefined, ...tenantsOf(values) };
  const { result, mistake } = await tryInput(c.var.operations.erase.preview(request));
  if (!result) return showErase(c, subjects, values, { mistake });
  return redirect(c, link("erase", { preview: result.id, ...values }));
}

/** An empty subject is refused, so a whole tenant is never erased without its preview. */
const requestOf = (fields: Fields) => ({ subject: fields.subject ?? "", ...tenantsOf(fields) });

export const startErasure = (c: AdminContext) =>
  confirmChange(c, c.var.operations.erase, requestOf, (_, fields, outcome) =>
    showErase(c, [fields.subject ?? ""], fields, outcome),
  );
