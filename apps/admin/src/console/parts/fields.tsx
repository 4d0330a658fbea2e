import { EVENT_FILTERS, type Filter, inOrder, OperationError } from "@hookwell/operations";
import { useContext } from "hono/jsx";
import { words } from "./format.tsx";
import type { Fields } from "./links.ts";
import { hasTenants, Sources } from "./tenant.tsx";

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

interface SelectProps extends FieldProps {
  options: readonly string[];
  required?: true;
}

export function Select({ name, values, label, options, required }: SelectProps) {
  const chosen = values[name];
  // A link may name a source that has since left the config, and the form must still say what it filters by.
  const all = chosen && !options.includes(chosen) ? [...options, chosen] : options;
  return (
    <label>
      {label ?? words(name)}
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
  hasTenants(useContext(Sources)) || values.tenant ? <Input name="tenant" values={values} /> : null;

export const AllTenantsBox = ({ values }: { values: Fields }) => (
  <label class="check">
    <input type="checkbox" name="allTenants" checked={Boolean(values.allTenants)} />
    All tenants
  </label>
);

export const SourceSelect = (props: Pick<SelectProps, "values" | "required">) => (
  <Select name="source" options={useContext(Sources).map(({ name }) => name)} {...props} />
);

function FilterField({ name, values, field }: FieldProps & Pick<Filter, "field">) {
  const { label, hint, options, isHidden } = field;
  // These two depend on the config.
  if (name === "source") return <SourceSelect values={values} />;
  if (name === "tenant") return <TenantInput values={values} />;
  if (isHidden && !values[name]) return null;
  const props = { name, values, label };
  return options ? <Select {...props} options={options} /> : <Input {...props} hint={hint} />;
}

const FIRST_FIELDS = ["source", "tenant", "type", "state", "ordering", "since", "until", "key"];

export const EventFilterFields = ({ values, more }: { values: Fields; more?: Record<string, Filter> }) => (
  <>
    {inOrder({ ...EVENT_FILTERS, ...more }, FIRST_FIELDS).map(([name, { field }]) => (
      <FilterField name={name} values={values} field={field} />
    ))}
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
