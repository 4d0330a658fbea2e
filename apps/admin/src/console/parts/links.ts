import type { EntitySummary } from "../../operations/schemas/events.ts";

export type Fields = Partial<Record<string, string>>;

// Mail and chat tools add these to the links that pass through them.
const TRACKING = /^(utm_\w+|fbclid|gclid|msclkid|mc_[ce]id|_hs\w+)$/;

/** A form's text fields as an operation takes them: trimmed, and without the empty ones. */
export function filled(form: Record<string, unknown>): Fields {
  const texts = Object.entries(form).map(([name, value]) => [name, typeof value === "string" ? value.trim() : ""]);
  return Object.fromEntries(
    texts.filter(([name, text]) => text !== "" && name !== "csrf" && !TRACKING.test(`${name}`)),
  );
}

export function link(path: string, fields: Record<string, string | null | undefined> = {}): string {
  const query = new URLSearchParams(Object.entries(fields).filter((field): field is [string, string] => !!field[1]));
  return query.size > 0 ? `${path}?${query}` : path;
}

// In the query, since an id may hold a slash or be `..`, and proxies rewrite those in a path.
export const entityLink = ({
  source,
  tenant,
  kind,
  scope,
  id,
}: Pick<EntitySummary, "source" | "tenant" | "kind" | "scope" | "id">) =>
  link("entities/timeline", { source, kind, id, tenant, scope });
