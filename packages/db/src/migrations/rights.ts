import { SetupError } from "@hookwell/core";

const INSUFFICIENT_PRIVILEGE = "42501";

/** One statement for each schema that the user can neither create nor create objects in. */
const findRemedies = (schemas: string[]) => `
  select format(case when n.oid is null then 'CREATE SCHEMA %I AUTHORIZATION %I;' else 'ALTER SCHEMA %I OWNER TO %I;' end,
    name, current_user) as remedy
  from unnest('{${schemas.join()}}'::text[]) name left join pg_namespace n on nspname = name
  where not coalesce(has_schema_privilege(n.oid, 'usage') and has_schema_privilege(n.oid, 'create'),
    has_database_privilege(current_database(), 'create'))
  order by name`;

/** Returns a SetupError if a migration failed for want of rights to these schemas, and otherwise the error itself. */
export async function explainMissingRights(
  error: unknown,
  schemas: string[],
  query: (text: string) => Promise<readonly { remedy?: string }[]>,
): Promise<unknown> {
  if (Object(error).code !== INSUFFICIENT_PRIVILEGE) return error;
  const rows = await query(findRemedies(schemas)).catch(() => []);
  if (rows.length === 0) return error;
  const remedies = rows.map(({ remedy }) => remedy).join(" ");
  return new SetupError(`The user in DATABASE_URL lacks a privilege. Have an administrator run: ${remedies}`, {
    cause: error,
  });
}
