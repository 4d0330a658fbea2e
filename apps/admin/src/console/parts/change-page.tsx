import { Hono } from "hono";
import type { Child } from "hono/jsx";
import { requires } from "../../access/requires.ts";
import type { AdminContext, AdminEnv } from "../../env.ts";
import type { Operations } from "../../operations/create-operations.ts";
import { type BulkChange, type ConfirmWording, confirmChange, findOutcome, type Outcome, Review } from "./confirm.tsx";
import { Heading } from "./layout.tsx";
import { type Fields, filled } from "./links.ts";
import { page, SECTIONS } from "./page.tsx";

interface ChangePage<Request> extends ConfirmWording {
  change(operations: Operations): BulkChange<Request>;
  section: keyof typeof SECTIONS;
  title: string;
  /** The title, by default. */
  heading?(values: Fields): string;
  about: string;
  /** The values of the fields that the address leaves out. */
  defaults?(c: AdminContext): Fields;
  /** Whether the address says enough to count. By default it always does. */
  isReady?(values: Fields, c: AdminContext): boolean;
  toRequest(values: Fields): Request;
  /** The form's name for a screen reader, and its fields and buttons. */
  form?: { label: string; content(c: AdminContext, values: Fields, outcome: Outcome): Child | Promise<Child> };
}

/** The routes of a page whose form counts a change, and whose second button confirms that count. */
export function changePage<Request>(described: ChangePage<Request>): Hono<AdminEnv> {
  const { change, section, title, heading, about, defaults, isReady = () => true, toRequest, form } = described;
  const { verb, danger, always } = described;

  async function show(c: AdminContext, values: Fields, outcome: Outcome) {
    const path = c.req.path.slice(1);
    return page(
      c,
      { title, section, status: outcome.mistake?.httpStatus },
      <>
        <Heading above={<a href={section}>{SECTIONS[section]}</a>} title={heading?.(values) ?? title} below={about} />
        {form && (
          <form action={path} class="panel filters" aria-label={form.label} data-outdates="confirm">
            {await form.content(c, values, outcome)}
          </form>
        )}
        <Review of={outcome} action={path} fields={values} verb={verb} danger={danger} always={always} />
      </>,
    );
  }

  return new Hono<AdminEnv>()
    .get("/", requires("operator"), async (c) => {
      const values = { ...defaults?.(c), ...filled({ ...c.req.query(), preview: undefined }) };
      const request = isReady(values, c) ? toRequest(values) : undefined;
      return show(c, values, await findOutcome(c, change(c.var.operations), request));
    })
    .post("/", (c) => confirmChange(c, change(c.var.operations), toRequest, show));
}
