// The tokens that admit someone. They are looked up at each use, so a token in a file stops working, together with its
// sessions, as soon as the file is changed or removed.
import {
  type AdminUser,
  type Config,
  equalInConstantTime,
  type Secret,
  SetupError,
  SHARED_TOKEN_NAME,
} from "@hookwell/core";
import { findSecret, type Log, warnSparingly } from "@hookwell/service";
import { Passes } from "./passes.ts";

const MIN_SAFE_LENGTH = 16;

interface Entry {
  user: AdminUser;
  secret: Secret;
  /** Made on first use, because deriving its key is slow on purpose. */
  signer?: { value: string; passes: Passes };
}

export interface TokenOptions {
  config: Config;
  directory: string;
  log: Log;
  /** The value of HOOKWELL_ADMIN_TOKEN, if it is set. */
  token: string | undefined;
}

const labelOf = (name: string) => (name === SHARED_TOKEN_NAME ? name : `admin.tokens.${name}`);

export class Tokens {
  readonly #entries = new Map<string, Entry>();
  readonly #directory: string;
  readonly #warnUnreadable: (error: unknown) => void;

  /** Throws a SetupError for a token that is missing, could never be sent, or has two names. */
  constructor({ config, directory, log, token }: TokenOptions) {
    this.#directory = directory;
    this.#warnUnreadable = warnSparingly(log, "a token cannot be read, so it admits nobody");
    if (token) this.#add({ name: SHARED_TOKEN_NAME, role: "operator" }, token);
    for (const [name, named] of Object.entries(config.admin?.tokens ?? {}))
      this.#add({ name, role: named.role }, named.token);

    const labels = new Map<string, string>();
    for (const entry of this.#entries.values()) {
      const [label, value] = [labelOf(entry.user.name), this.#read(entry)];
      if (value === undefined) continue;
      if (!/^[ -~]+$/.test(value)) {
        throw new SetupError(`${label} must be one line of ASCII, such as \`openssl rand -hex 32\` prints.`);
      }
      if (labels.has(value)) {
        throw new SetupError(`${label} is the same as ${labels.get(value)}. Give each its own token.`);
      }
      if (value.length < MIN_SAFE_LENGTH) log.warn(`${label} is short enough to guess; use \`openssl rand -hex 32\``);
      labels.set(value, label);
    }
  }

  get isEmpty(): boolean {
    return this.#entries.size === 0;
  }

  #add(user: AdminUser, secret: Secret): void {
    this.#entries.set(user.name, { user, secret });
  }

  #read({ user, secret }: Entry): string | undefined {
    // HTTP drops the spaces around a header's value, so they cannot be part of a token.
    return findSecret(secret, { owner: "Config", field: labelOf(user.name), directory: this.#directory })?.trim();
  }

  #currentValue(entry: Entry): string | undefined {
    try {
      return this.#read(entry);
    } catch (error) {
      this.#warnUnreadable(error);
      return undefined;
    }
  }

  /** Returns whose token this is. If changed files have given it two names, it admits neither. */
  findUser(offered: string): AdminUser | undefined {
    const matches = [...this.#entries.values()].filter((entry) => {
      const value = this.#currentValue(entry);
      return value !== undefined && equalInConstantTime(offered, value);
    });
    return matches.length === 1 ? matches[0]?.user : undefined;
  }

  /** Returns the token's user and what signs its sessions, or undefined if there is no such token now. */
  findByName(name: string): { user: AdminUser; passes: Passes } | undefined {
    const entry = this.#entries.get(name);
    const value = entry && this.#currentValue(entry);
    if (!entry || value === undefined) return undefined;
    if (entry.signer?.value !== value) {
      entry.signer = { value, passes: new Passes(value, name === SHARED_TOKEN_NAME ? undefined : name) };
    }
    return { user: entry.user, passes: entry.signer.passes };
  }
}
