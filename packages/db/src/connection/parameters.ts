import { SetupError } from "@hookwell/core";

/** The parameters after a URL's `?`. Each reader takes those that it knows, and what is left goes to the server. */
export class Parameters {
  readonly #left: Map<string, string>;
  readonly #env: NodeJS.ProcessEnv;

  constructor(pairs: [string, string][], env: NodeJS.ProcessEnv) {
    this.#left = new Map(pairs.map(([name, value]) => [name.toLowerCase(), value]));
    this.#env = env;
  }

  /** The parameter, or else the environment variable. Empty counts as unset. */
  take(name: string, variable?: string): string | undefined {
    const value = this.#left.get(name);
    this.#left.delete(name);
    return value || (variable && this.#env[variable]) || undefined;
  }

  takeOneOf<const Choice extends string>(name: string, choices: Choice[], variable?: string): Choice | undefined {
    const place = this.#left.get(name) ? `${name} in DATABASE_URL` : variable;
    const value = this.take(name, variable)?.toLowerCase();
    if (value === undefined || choices.includes(value as Choice)) return value as Choice | undefined;
    throw new SetupError(`${place} must be one of: ${choices.join(", ")}.`);
  }

  takeRest(): Record<string, string> {
    return Object.fromEntries(this.#left);
  }
}
