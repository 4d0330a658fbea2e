import { SetupError } from "@hookwell/core";
import { readService } from "./service-file.ts";

/**
 * The parameters after a URL's `?`. As in libpq, a service fills in what the URL leaves out, and then a variable does.
 * Each reader takes those that it knows, and what is left in the URL goes to the server.
 */
export class Parameters {
  readonly #left: Map<string, string>;
  readonly #leftInService: Map<string, string> = new Map();
  readonly #places = new Map<string, string>();
  readonly #env: NodeJS.ProcessEnv;

  constructor(pairs: [string, string][], env: NodeJS.ProcessEnv) {
    this.#left = new Map(pairs.map(([name, value]) => [name.toLowerCase(), value]));
    this.#env = env;
    const service = this.take("service", "PGSERVICE");
    if (service) this.#leftInService = readService(service, this.placeOf("service"), env);
  }

  /** `beforeQuery` is what the rest of the URL says. Empty counts as unset. */
  take(name: string, variable?: string, beforeQuery?: string): string | undefined {
    const [value, place] =
      [
        [this.#left.get(name) || beforeQuery, `${name} in DATABASE_URL`],
        [this.#leftInService.get(name), `${name} in the Postgres service file`],
        [variable && this.#env[variable], variable],
      ].find(([given]) => given) ?? [];
    this.#left.delete(name);
    this.#leftInService.delete(name);
    if (place) this.#places.set(name, place);
    return value;
  }

  /** Takes all whose names start with `prefix`, and reads none. */
  ignoreAll(prefix: string): void {
    for (const name of [...this.#left.keys(), ...this.#leftInService.keys()])
      if (name.startsWith(prefix)) this.take(name);
  }

  /** Where a parameter that has been taken came from, for a message. */
  placeOf(name: string): string {
    return this.#places.get(name) ?? name;
  }

  takeOneOf<const Choice extends string>(name: string, choices: Choice[], variable?: string): Choice | undefined {
    const value = this.take(name, variable)?.toLowerCase();
    const choice = choices.find((one) => one.toLowerCase() === value);
    if (value === undefined || choice) return choice;
    throw new SetupError(`${this.placeOf(name)} must be one of: ${choices.join(", ")}.`);
  }

  takeRest(): Record<string, string> {
    const [unknown] = this.#leftInService.keys();
    if (unknown) throw new SetupError(`${unknown} in the Postgres service file is not a libpq parameter. Remove it.`);
    return Object.fromEntries(this.#left);
  }
}
