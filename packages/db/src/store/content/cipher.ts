// AES-256-GCM for one stored value. The layout is:
//
//   version (1 byte) | key id (4) | salt (12) | nonce (12) | ciphertext | tag (16)
//
// A random nonce is safe for about four billion values per key, which a busy installation writes within weeks. So the
// configured key encrypts nothing itself. Each process derives a working key from it and a random salt, and replaces
// that working key long before the limit.
//
// The caller names the value's place, such as an event's source and key. The place is authenticated but not stored, so
// a value that is copied to another place does not decrypt. Someone who can write to the database can still delete rows,
// change the readable columns and insert plain events.
//
// Postgres cannot compress an encrypted value, so bodies over about 2 KB take more space than plain ones.
import {
  createCipheriv,
  createDecipheriv,
  createSecretKey,
  hkdfSync,
  type KeyObject,
  randomBytes,
  randomFillSync,
} from "node:crypto";

const VERSION = 1;
const SALT_AT = 5;
const NONCE_AT = 17;
const NONCE_BYTES = 12;
const CIPHERTEXT_AT = NONCE_AT + NONCE_BYTES;
const TAG_BYTES = 16;

/** How much longer a value is once it is encrypted. */
export const OVERHEAD_BYTES = CIPHERTEXT_AT + TAG_BYTES;

/** A sixteenth of what NIST SP 800-38D allows for random nonces. */
const MAX_VALUES_PER_WORKING_KEY = 2 ** 28;

const MAX_CACHED_WORKING_KEYS = 1000;

// Asking the system for each nonce would cost a third as much as the encryption.
const nonces = Buffer.alloc(256 * NONCE_BYTES);
let noncesUsed = nonces.length;

/** The result is valid only until the next call. */
function nextNonce(): Buffer {
  if (noncesUsed === nonces.length) [, noncesUsed] = [randomFillSync(nonces), 0];
  noncesUsed += NONCE_BYTES;
  return nonces.subarray(noncesUsed - NONCE_BYTES, noncesUsed);
}

/** A positive 32-bit number that names a key and reveals nothing about it. */
export function idOfKey(secret: Buffer): number {
  return Buffer.from(hkdfSync("sha256", secret, "", "hookwell key id", 4)).readUInt32BE() >>> 1 || 1;
}

/** A key's id as messages show it. */
export const formatKeyId = (id: number): string => id.toString(16).padStart(8, "0");

/** The id of the key that encrypted a value, or undefined if these bytes are no encrypted value. */
export function keyIdOf(encrypted: Buffer): number | undefined {
  return encrypted.length >= OVERHEAD_BYTES && encrypted[0] === VERSION ? encrypted.readInt32BE(1) : undefined;
}

/** One configured key. */
export class Cipher {
  readonly id: number;
  readonly #secret: Buffer;
  readonly #workingKeys = new Map<string, KeyObject>();
  #writing: { prefix: Buffer; key: KeyObject; valuesLeft: number } | undefined;

  constructor(secret: Buffer) {
    this.id = idOfKey(secret);
    this.#secret = secret;
  }

  encrypt(plaintext: Buffer, place: string): Buffer {
    if (!this.#writing?.valuesLeft) {
      const prefix = Buffer.concat([Buffer.alloc(SALT_AT, VERSION), randomBytes(NONCE_AT - SALT_AT)]);
      prefix.writeInt32BE(this.id, 1);
      this.#writing = { prefix, key: this.#workingKeyOf(prefix), valuesLeft: MAX_VALUES_PER_WORKING_KEY };
    }
    this.#writing.valuesLeft--;
    const nonce = nextNonce();
    const cipher = createCipheriv("aes-256-gcm", this.#writing.key, nonce).setAAD(Buffer.from(place));
    return Buffer.concat([this.#writing.prefix, nonce, cipher.update(plaintext), cipher.final(), cipher.getAuthTag()]);
  }

  /** Returns undefined if the value was changed, or belongs to another place. Check it with `keyIdOf` first. */
  decrypt(encrypted: Buffer, place: string): Buffer | undefined {
    const nonce = encrypted.subarray(NONCE_AT, CIPHERTEXT_AT);
    const decipher = createDecipheriv("aes-256-gcm", this.#workingKeyOf(encrypted), nonce);
    decipher.setAAD(Buffer.from(place)).setAuthTag(encrypted.subarray(-TAG_BYTES));
    const plaintext = decipher.update(encrypted.subarray(CIPHERTEXT_AT, -TAG_BYTES));
    try {
      decipher.final();
      return plaintext;
    } catch {
      return undefined;
    }
  }

  #workingKeyOf(encrypted: Buffer): KeyObject {
    const name = encrypted.toString("latin1", SALT_AT, NONCE_AT);
    let key = this.#workingKeys.get(name);
    if (key) return key;
    const salt = encrypted.subarray(SALT_AT, NONCE_AT);
    key = createSecretKey(Buffer.from(hkdfSync("sha256", this.#secret, salt, "hookwell working key 1", 32)));
    if (this.#workingKeys.size >= MAX_CACHED_WORKING_KEYS) this.#workingKeys.clear();
    this.#workingKeys.set(name, key);
    return key;
  }
}
