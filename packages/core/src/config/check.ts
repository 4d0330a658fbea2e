import { z } from "zod";
import { invalidConfig } from "../setup-error.ts";

// Names become URL paths, queue names and metric labels.
export const nameShape = z
  .string()
  .regex(
    /^[a-z0-9][\w.-]{0,63}$/i,
    'must be 1 to 64 letters, digits, ".", "_" or "-", and start with a letter or digit',
  );

export const wholeNumberShape = z
  .int()
  .min(1)
  .max(2 ** 31 - 1);

// The upper limit is Node's: a longer timer would fire immediately.
export const durationShape = z
  .int()
  .min(1)
  .max(2 ** 31 - 60_000);

/** The longest wait for a timer, a refresh or a delayed task. */
export const YEAR_MS = 365 * 24 * 60 * 60 * 1000;

/** The options that say when an entity counts as stuck. */
export const stuckShape = {
  statuses: z.array(z.string().min(1)).refine((statuses) => statuses.length > 0, "must name at least one status"),
  afterMs: z.int().min(1).max(YEAR_MS),
};

export const functionShape = z.custom<(...args: never[]) => unknown>(
  (value) => typeof value === "function",
  "must be a function",
);

function describeIssue(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case "invalid_type":
      if (issue.input === undefined) return "is required";
      return `must be ${issue.expected === "int" ? "a whole number" : `of type ${issue.expected}`}`;
    case "too_small":
      return issue.origin === "string" ? "must not be empty" : `must be at least ${issue.minimum}`;
    case "too_big":
      return `must be at most ${issue.maximum}`;
    case "invalid_value":
      return `must be one of ${issue.values.join(", ")}`;
    case "unrecognized_keys": {
      const known = issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : [];
      return `is not an option. Remove it, or use one of ${known.join(", ")}`;
    }
    default:
      return undefined;
  }
}

/**
 * Validates the value and returns it with its defaults. The error has one sentence for each wrong field, and never
 * quotes a value.
 */
export function check<Shape extends z.ZodType>(shape: Shape, value: unknown, owner: string): z.output<Shape> {
  const result = shape.safeParse(value, { error: describeIssue });
  if (result.success) return result.data;
  const sentences = result.error.issues.flatMap((issue) => {
    const paths = issue.code === "unrecognized_keys" ? issue.keys.map((key) => [...issue.path, key]) : [issue.path];
    return paths.map((path) => `${owner}: ${z.core.toDotPath(path) || "an options object"} ${issue.message}.`);
  });
  throw invalidConfig(sentences.join("\n"));
}
