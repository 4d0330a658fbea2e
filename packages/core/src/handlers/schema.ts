import type { StandardSchemaV1 } from "@standard-schema/spec";
import type { Payload } from "../events/payload.ts";

/** Returns the schema's output, or the first few reasons why the value does not fit. Their paths start with `name`. */
export async function applySchema(
  schema: StandardSchemaV1<unknown, Payload>,
  name: string,
  value: unknown,
): Promise<{ value: Payload } | string> {
  const result = await schema["~standard"].validate(value);
  if (!result.issues) return result;
  const problems = result.issues.slice(0, 5).map(({ path = [], message }) => {
    const steps = path.map((step) => String(typeof step === "object" ? step.key : step));
    return `${[name, ...steps].join(".")}: ${message}`;
  });
  return problems.join("; ");
}
