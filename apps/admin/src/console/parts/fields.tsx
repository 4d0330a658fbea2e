import { ORDERINGS } from "@hookwell/core";
import { useContext } from "hono/jsx";
import { EVENT_STATES, OperationError } from "../../operations/index.ts";
import { words } from "./format.tsx";
import type { Fields } from "./links.ts";
import { HasTenants } from "./tenant.tsx";

interface FieldProps {
  name: string;
  values: Fields;
  label?: string;
}

export const Input = ({ name, values, label, hint }: FieldProps & { hint?: string }) => (
  <label>
    {label ?? words(name)}
    <input name={name} value={values[name]} placeholder={hint} dir="auto" autocomplete="off" spellcheck={false} />
  </label>
);

export function Select({
  name,
  values,
  options,
  required,
}: FieldProps & { options: readonly string[]; required?: true }) {
  const chosen = values[name];
  // A link may name a source that has since left the config, and the form must still say what it filters by.
  const all = chosen && !options.includes(chosen) ? [...options, chosen] : options;
  return (
    <label>
      {words(name)}
      <select name={name}>
        {!required && <option value="">Any</option>}
        {all.map((option) => (
          <option value={option} selected={option === chosen}>
            {option}
          </option>
        ))}
      </select>
    </label>
  );
}

export const TenantInput = ({ values }: { values: Fields }) =>
  useContext(HasTenants) || values.tenant ? <Input name="tenant" values={values} /> : null;

export const EventFilterFields = ({ values, sources }: { values: Fields; sources: readonly string[] }) => (
  <>
    <Select name="source" values={values} options={sources} />
    <TenantInput values={values} />
    <Input name="type" values={values} hint="message.*" />
    <Select name="state" values={values} options={EVENT_STATES} />
    <Select name="ordering" values={values} options={ORDERINGS} />
    <Input name="since" values={values} hint="6h, or a UTC time" />
    <Input name="until" values={values} hint="2026-01-31 12:00" />
    <Input name="key" values={values} />
    <Input name="entity" values={values} label="Entity id" />
    <Input name="subject" values={values} />
    {values.id && <Input name="id" values={values} label="Event id" />}
  </>
);

/** Returns an input error instead of throwing it, so that the form can be shown again with what was typed. */
export async function tryInput<Result>(work: Promise<Result>): Promise<{ result?: Result; mistake?: OperationError }> {
  try {
    return { result: await work };
  } catch (error) {
    if (error instanceof OperationError && !["unavailable", "forbidden"].includes(error.code))
      return { mistake: error };
    throw error;
  }
}
