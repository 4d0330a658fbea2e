// Describes and checks the options that a config may have. Every cold start checks the config before its first reply,
// and a general library such as zod takes as long to load and set up as the whole of that delivery.

type Path = readonly (string | number)[];

export interface Problem {
  path: Path;
  /** Follows the option's name, and never quotes its value. */
  message: string;
}

/** Adds what is wrong to `problems`. If it adds nothing, it returns the value with its defaults. */
type Read<Value> = (given: unknown, path: Path, problems: Problem[]) => Value;

type Fields = Record<string, Shape<unknown>>;
type ValueOf<Of> = Of extends Shape<infer Value> ? Value : never;
type OptionalKey<Of extends Fields> = { [Key in keyof Of]: undefined extends ValueOf<Of[Key]> ? Key : never }[keyof Of];
type ObjectOf<Of extends Fields> = { [Key in Exclude<keyof Of, OptionalKey<Of>>]: ValueOf<Of[Key]> } & {
  [Key in OptionalKey<Of>]?: ValueOf<Of[Key]>;
};

export class Shape<Value> {
  readonly read: Read<Value>;

  constructor(read: Read<Value>) {
    this.read = read;
  }

  accepts(given: unknown): boolean {
    const problems: Problem[] = [];
    this.read(given, [], problems);
    return problems.length === 0;
  }

  /** `next` runs only on a value that has no problem so far. */
  transform<Next>(next: (value: Value, path: Path, problems: Problem[]) => Next): Shape<Next> {
    return new Shape((given, path, problems) => {
      const before = problems.length;
      const value = this.read(given, path, problems);
      return problems.length === before ? next(value, path, problems) : (given as Next);
    });
  }

  refine(holds: (value: Value) => unknown, message: string): Shape<Value> {
    return this.transform((value, path, problems) => {
      if (!holds(value)) problems.push({ path, message });
      return value;
    });
  }

  regex(this: Shape<string>, pattern: RegExp, message: string): Shape<string> {
    return this.refine((text) => pattern.test(text), message);
  }

  min(this: Shape<number>, least: number): Shape<number> {
    return this.refine((number) => number >= least, `must be at least ${least}`);
  }

  max(this: Shape<number>, most: number): Shape<number> {
    return this.refine((number) => number <= most, `must be at most ${most}`);
  }

  notEmpty<Own extends { length: number }>(this: Shape<Own>, message = "must not be empty"): Shape<Own> {
    return this.refine(({ length }) => length > 0, message);
  }

  optional(): Shape<Value | undefined> {
    return new Shape((given, ...rest) => (given === undefined ? undefined : this.read(given, ...rest)));
  }

  /** The default is read as if it had been given, so that its own fields get their defaults. */
  default(fallback: unknown): Shape<Value> {
    return new Shape((given, ...rest) => this.read(given === undefined ? fallback : given, ...rest));
  }
}

const custom = <Value>(holds: (given: unknown) => unknown, message: string) =>
  new Shape((given) => given as Value).refine(holds, message);

const ofType = <Value>(type: string, holds = (given: unknown) => typeof given === type) =>
  custom<Value>((given) => given !== undefined, "is required").refine(holds, `must be of type ${type}`);

const ANY_OBJECT = ofType<Record<string, unknown>>(
  "object",
  (given) => typeof given === "object" && given !== null && !Array.isArray(given),
);

/** An object with these fields and no others. */
const object = <Of extends Fields>(fields: Of) =>
  ANY_OBJECT.transform((given, path, problems) => {
    const read: Record<string, unknown> = {};
    for (const [key, field] of Object.entries(fields)) {
      const value = field.read(given[key], [...path, key], problems);
      if (value !== undefined || key in given) read[key] = value;
    }
    for (const key of Object.keys(given).filter((one) => !Object.hasOwn(fields, one))) {
      const message = `is not an option. Remove it, or use one of ${Object.keys(fields).join(", ")}`;
      problems.push({ path: [...path, key], message });
    }
    return read as ObjectOf<Of>;
  });

/** An object with any keys. A Map or a Date would otherwise pass as an empty one. */
const record = <Value>(item: Shape<Value>) =>
  ANY_OBJECT.refine(
    (given) => /Object]|Module]/.test(Object.prototype.toString.call(given)),
    "must be a plain object",
  ).transform((given, path, problems) =>
    Object.fromEntries(Object.entries(given).map(([key, one]) => [key, item.read(one, [...path, key], problems)])),
  );

const array = <Value>(item: Shape<Value>) =>
  ofType<unknown[]>("array", Array.isArray).transform((given, path, problems) =>
    Array.from(given, (one, index) => item.read(one, [...path, index], problems)),
  );

const number = ofType<number>("number", Number.isFinite);
const string = ofType<string>("string");

export const is = {
  string,
  /** A string that is not empty. */
  text: string.notEmpty(),
  boolean: ofType<boolean>("boolean"),
  number,
  int: number.refine(Number.isSafeInteger, "must be a whole number"),
  anyObject: ANY_OBJECT,
  oneOf: <const Value>(values: readonly Value[]) =>
    custom<Value>((given) => values.includes(given as Value), `must be one of ${values.join(", ")}`),
  /** The value is returned as it was given. */
  either: <Of extends Shape<unknown>[]>(shapes: [...Of], message: string) =>
    custom<ValueOf<Of[number]>>((given) => shapes.some((shape) => shape.accepts(given)), message),
  custom,
  object,
  record,
  array,
};
