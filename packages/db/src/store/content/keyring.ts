// A pool carries the encryption keys that it was opened with, and so do its transactions. The functions of this package
// therefore take no keys, and their callers need not know whether encryption is on.
import { SetupError } from "@hookwell/core";
import type postgres from "postgres";
import { Cipher, formatKeyId, keyIdOf } from "./cipher.ts";

/** Returns the keys, the first of which encrypts. It returns the same list for as long as they have not changed. */
export type ReadKeys = () => readonly Buffer[];

/** Stored content that this process cannot decrypt. Its message is for the operator, and holds none of the content. */
export class UnreadableError extends SetupError {
  /** Undefined where the key is at hand, and the value is damaged. */
  readonly missingKeyId: number | undefined;
  /** Whether the same query will now pass over that content. See set-aside.ts. */
  isSetAside = false;

  constructor(what: string, missingKeyId: number | undefined) {
    const message =
      missingKeyId === undefined
        ? `${what} does not decrypt: it was changed in the database, or copied from another row. Restore the row from a backup.`
        : `${what} is encrypted with key ${formatKeyId(missingKeyId)}, which this process lacks. Add that key to encryption.keys.`;
    super(message, { code: missingKeyId === undefined ? "content_damaged" : "encryption_key_missing" });
    this.missingKeyId = missingKeyId;
  }
}

const NO_KEYS: readonly Buffer[] = [];

export class Keyring {
  readonly #readKeys: ReadKeys | undefined;
  #secrets = NO_KEYS;
  #ciphers: Cipher[] = [];

  constructor(readKeys?: ReadKeys) {
    this.#readKeys = readKeys;
  }

  /** The first one encrypts. Empty where encryption is off. */
  get ciphers(): readonly Cipher[] {
    const secrets = this.#readKeys?.() ?? NO_KEYS;
    if (secrets !== this.#secrets) [this.#secrets, this.#ciphers] = [secrets, secrets.map((key) => new Cipher(key))];
    return this.#ciphers;
  }

  get keyIds(): number[] {
    return this.ciphers.map((cipher) => cipher.id);
  }

  /** Throws an UnreadableError, whose message begins with `what`. */
  decrypt(encrypted: Buffer, place: string, what: string): Buffer {
    const id = keyIdOf(encrypted);
    const cipher = this.ciphers.find((one) => one.id === id);
    const plaintext = cipher?.decrypt(encrypted, place);
    if (!plaintext) throw new UnreadableError(what, cipher ? undefined : id);
    return plaintext;
  }
}

const keyrings = new WeakMap<postgres.ISql, Keyring>();

/** The keyring of a pool or of one of its transactions. It is empty unless the pool was opened with keys. */
export function keyringOf(sql: postgres.ISql): Keyring {
  const keyring = keyrings.get(sql) ?? new Keyring();
  keyrings.set(sql, keyring);
  return keyring;
}

export function attachKeyring(sql: postgres.Sql, keyring: Keyring): void {
  keyrings.set(sql, keyring);
  // The driver gives a transaction no reference to its pool. The last argument of `begin` is the transaction's work.
  const begin = sql.begin as (...args: unknown[]) => Promise<unknown>;
  function beginWithKeyring(...args: unknown[]) {
    const work = args.pop() as (tx: postgres.ISql) => unknown;
    return begin(...args, (tx: postgres.ISql) => {
      keyrings.set(tx, keyring);
      return work(tx);
    });
  }
  sql.begin = beginWithKeyring as typeof sql.begin;
}
