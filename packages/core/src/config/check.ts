import { invalidConfig } from "../setup-error.ts";
import { is, type Problem, type Shape } from "./shape.ts";

// Names become URL paths, queue names and metric labels.
export const nameShape = is.string.regex(
  /^[a-z0-9][\w.-]{0,63}$/i,
  'must be 1 to 64 letters, digits, ".", "_" or "-", and start with a letter or digit',
);

export const wholeNumberShape = is.int.min(1).max(2 ** 31 - 1);

// The upper limit is Node's: a longer timer would fire immediately.
export const durationShape = is.int.min(1).max(2 ** 31 - 60_000);

/** The longest wait for a timer, a refresh or a delayed task. */
export const YEAR_MS = 365 * 24 * 60 * 60 * 1000;

/** The options that say when an entity counts as stuck. */
export const stuckShape = {
  statuses: is.array(is.text).notEmpty("must name at least one status"),
  afterMs: is.int.min(1).max(YEAR_MS),
};

export const functionShape = is.custom<(...args: never[]) => unknown>(
  (value) => typeof value === "function",
  "must be a function",
);

export const patternShape = is.custom<RegExp>((value) => value instanceof RegExp, "must be a regular expression");

function describeStep(step: string | number, index: number): string {
  if (typeof step === "number" || /[^\w$]/.test(step)) return `[${JSON.stringify(step)}]`;
  return index === 0 ? step : `.${step}`;
}

/**
 * Validates the value and returns it with its defaults. The error has one sentence for each wrong field, and never
 * quotes a value.
 */
export function check<Value>(shape: Shape<Value>, given: unknown, owner: string): Value {
  const problems: Problem[] = [];
  const value = shape.read(given, [], problems);
  if (problems.length === 0) return value;
  const sentences = problems.map(
    ({ path, message }) => `${owner}: ${path.map(describeStep).join("") || "an options object"} ${message}.`,
  );
  throw invalidConfig(sentences.join("\n"));
}
