import type { Child } from "hono/jsx";
import type { AdminContext } from "../../env.ts";
import { OperationError, type Operations } from "../../operations/index.ts";
import { Confirm } from "../parts/confirm.tsx";
import { Select, tryInput } from "../parts/fields.tsx";
import { Heading, Notice } from "../parts/layout.tsx";
import { type Fields, filled } from "../parts/links.ts";
import { Post, page, redirect } from "../parts/page.tsx";

const ABOUT = "Marks keys that an earlier receiver has handled, so that they arrive as duplicates and run nothing.";

const lines = (text: string) =>
  text
    .split(/[\r\n]/)
    .map((line) => line.trim())
    .filter(Boolean);

async function readText(file: File): Promise<string> {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
  } catch {
    throw new OperationError("invalid_request", "That file is not UTF-8. Save it as UTF-8 text, one key on each line.");
  }
}

const seedFrame = (c: AdminContext, content: Child, status?: 400) =>
  page(
    c,
    { title: "Seed keys", section: "events", status },
    <>
      <Heading above={<a href="events">Events</a>} title="Seed keys" below={ABOUT} />
      {content}
    </>,
  );

const SeedForm = ({ sources, values }: { sources: readonly string[]; values: Fields }) => (
  <Post action="seed" class="panel stack narrow" upload>
    <Select name="source" values={values} options={sources} required />
    <label>
      Keys, one a line
      <textarea name="keys" rows={8} class="mono" spellcheck={false}>
        {values.keys}
      </textarea>
    </label>
    <label>
      Or a text file of them
      <input type="file" name="file" />
    </label>
    <div class="actions">
      <button type="submit" class="primary">
        Count
      </button>
    </div>
  </Post>
);

export const seedPage = (c: AdminContext, sources: readonly string[]) =>
  seedFrame(c, <SeedForm sources={sources} values={{}} />);

export async function previewSeed(c: AdminContext, operations: Operations, sources: readonly string[]) {
  const form = await c.req.parseBody();
  const { source = "", keys: typed = "" } = filled(form);
  const keys = lines(`${typed}\n${form.file instanceof File ? await readText(form.file) : ""}`);
  const { result, mistake } = await tryInput(operations.seed.preview({ source, keys }));
  if (result) {
    return seedFrame(
      c,
      <Confirm preview={result} action="seed/start" fields={{ source, keys: keys.join("\n") }} verb="Seed" />,
    );
  }
  return seedFrame(
    c,
    <>
      {mistake && <Notice of={mistake.message} tone="bad" />}
      <SeedForm sources={sources} values={{ source, keys: typed }} />
    </>,
    400,
  );
}

export async function startSeed(c: AdminContext, operations: Operations) {
  const { source = "", keys = "" } = filled(await c.req.parseBody());
  return redirect(c, `audit/${(await operations.seed.start({ source, keys: lines(keys) })).id}`);
}
