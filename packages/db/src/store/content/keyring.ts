// Every function that reads or writes content takes a keyring, so no caller can store plain text by forgetting its keys.
import { SetupError } from "@hookwell/core";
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

export class Keyring {
  readonly #readKeys: ReadKeys;
  #secrets: readonly Buffer[] | undefined;
  #ciphers: Cipher[] = [];

  /** @example new Keyring(encryptionKeys(project)) */
  constructor(readKeys: ReadKeys) {
    this.#readKeys = readKeys;
  }

  /** The first one encrypts. Empty where encryption is off. */
  get ciphers(): readonly Cipher[] {
    const secrets = this.#readKeys();
    if (secrets !== this.#secrets) [this.#secrets, this.#ciphers] = [secrets, secrets.map((key) => new Cipher(key))];
    return this.#ciphers;
  }

  /** The cipher to write with. Undefined where encryption is off. */
  get current(): Cipher | undefined {
    return this.ciphers[0];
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

/** Returns the UnreadableError if `decode` throws one, so that one row does not keep the others from being read. */
export function tryDecode<Result>(decode: () => Result): Result | UnreadableError {
  try {
    return decode();
  } catch (error) {
    if (error instanceof UnreadableError) return error;
    throw error;
  }
}
