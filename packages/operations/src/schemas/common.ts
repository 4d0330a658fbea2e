import { type EventId, isTenantId, TENANT_ID_RULE } from "@hookwell/core";
import { z } from "zod";

export const time = z.string().meta({ format: "date-time" });
export const count = z.int();

/** Our own id for a row. It is text because it may outgrow a JSON number. */
export const rowId = z.string().regex(/^\d{1,18}$/, "must be a whole number, as the lists show it");

/** The same for an event, whose id then has the type that queries ask for. */
export const eventId = rowId as z.ZodType as z.ZodType<EventId, string>;

/** For a path that ends in an id. An id that is not valid gets 404, like one that does not exist. */
export const byId = z.object({ id: z.string() });

/** Text that someone typed. A sender's id may be of any length, but a request is capped. */
export const typed = z.string().min(1, "must not be empty");
export const name = typed.max(256).regex(/^[^\0]*$/, "must not hold a NUL");

export const tenantId = z.string().trim().refine(isTenantId, TENANT_ID_RULE);

export const paging = {
  cursor: rowId.optional().describe("`next` from the page before"),
  limit: z.coerce.number<number | string>().int().min(1).max(500).optional().describe("50 by default"),
};

export const page = <Item extends z.ZodType>(item: Item) =>
  z.object({
    items: z.array(item),
    next: rowId.nullable().describe("The cursor of the next page, or null on the last"),
  });

export const hints = z
  .array(z.string())
  .describe("Why the answer may be empty or incomplete, such as a filter with a misspelt name");

export const total = z
  .object({ count, exact: z.boolean().describe("If false, counting stopped early and there are at least `count`") })
  .meta({ id: "Total" });

export const awaitingDispatch = count.describe(
  "Events that this answer cannot include, because no worker has dispatched them yet. 0 while workers keep up",
);

export const headerList = z
  .array(z.object({ name: z.string(), value: z.string().nullable().describe("Null where it is withheld") }))
  .describe("By name");

export const bodyView = z
  .object({
    bytes: count.describe("As received"),
    format: z.enum(["json", "form", "text", "binary"]),
    gzip: z.boolean().describe("Whether it came compressed. `raw` and `pretty` are then of its content"),
    raw: z.string().describe("The text as it came, or for `binary` its base64"),
    pretty: z
      .string()
      .nullable()
      .describe(
        "Indented JSON with every digit kept, a form's fields, or the text of a `binary` body in another charset",
      ),
    truncated: z.boolean().describe("Whether `raw` is only the start of a long body"),
  })
  .meta({ id: "Body" });

export type BodyView = z.infer<typeof bodyView>;
export type Total = z.infer<typeof total>;
export type HeaderList = z.infer<typeof headerList>;
export type Page<Item> = { items: Item[]; next: string | null; hints?: string[] };
