import type { AdminContext } from "../../env.ts";
import type { Operations, Preview } from "../../operations/index.ts";
import { Confirm } from "../parts/confirm.tsx";
import { Heading } from "../parts/layout.tsx";
import { Post, page, redirect } from "../parts/page.tsx";

const ABOUT =
  "Blanks one person's bodies, headers and errors, and cancels their open runs. Keys stay, so a vendor's retry cannot bring the data back.";

// Posted even to preview, which keeps the subject out of a proxy's log.
export const erasePage = (c: AdminContext, subject?: string, preview?: Preview) =>
  page(
    c,
    { title: "Erase", section: "erase" },
    <>
      <Heading title="Erase" below={ABOUT} />
      <Post action="erase" class="panel filters" outdates="confirm">
        <label class="double">
          Subject
          <input name="subject" value={subject} required dir="auto" autocomplete="off" spellcheck={false} />
        </label>
        <div class="actions">
          <button type="submit" class={preview ? undefined : "primary"}>
            Preview
          </button>
        </div>
      </Post>
      {preview && <Confirm preview={preview} action="erase/start" fields={{ subject }} verb="Erase for good" danger />}
    </>,
  );

const subjectOf = async (c: AdminContext) => String((await c.req.parseBody()).subject ?? "");

export async function previewErasure(c: AdminContext, operations: Operations) {
  const subject = await subjectOf(c);
  return erasePage(c, subject, await operations.erase.preview({ subject }));
}

export async function startErasure(c: AdminContext, operations: Operations) {
  return redirect(c, `audit/${(await operations.erase.start({ subject: await subjectOf(c) })).id}`);
}
