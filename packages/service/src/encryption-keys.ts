import { invalidConfig, SetupError } from "@hookwell/core";
import { clockMs } from "./clock.ts";
import type { Project } from "./load-config.ts";
import { findSecret, secretLabel } from "./secrets.ts";

const KEY_BYTES = 32;

/** How often the keys are read again where one is in a file. */
const REREAD_MS = 1000;

export interface EncryptionKey {
  /** Names the key without showing it. */
  label: string;
  secret: Buffer;
}

/** Reads the configured keys, skipping unset `optional` ones. Throws a SetupError for a missing or invalid key. */
export function resolveEncryptionKeys({ config, directory }: Project): EncryptionKey[] {
  const keys = (config.encryption?.keys ?? []).flatMap((reference, index) => {
    const field = `encryption.keys[${index}]`;
    const text = findSecret(reference, { owner: "Config", field, directory })?.trim();
    if (text === undefined) return [];
    const label = secretLabel(reference, field);
    const secret = Buffer.from(text, "base64");
    // Node skips what is not base64, so a mistyped key could otherwise pass as another one.
    if (secret.length === KEY_BYTES && /^[\w+/-]+=?$/.test(text)) return [{ label, secret }];
    const message = `Config: ${label} must be ${KEY_BYTES} bytes in base64, such as \`openssl rand -base64 32\` prints.`;
    throw invalidConfig(message);
  });
  if (config.encryption && keys.length === 0) {
    throw new SetupError("Config: none of encryption.keys is set. Set one, or remove encryption from the config.", {
      code: "secret_missing",
    });
  }
  return keys;
}

/**
 * Returns the function that reads the keys for a `Keyring`. There are none where encryption is off. A mistake throws a
 * SetupError now. If a key's file later goes missing or holds no key, the last good keys stay in use.
 */
export function encryptionKeys(project: Project): () => readonly Buffer[] {
  const references = project.config.encryption?.keys ?? [];
  const read = () => resolveEncryptionKeys(project).map((key) => key.secret);
  let keys = read();
  if (!references.some((reference) => typeof reference !== "string" && reference.kind === "file")) return () => keys;

  let readAt = clockMs();
  return () => {
    if (clockMs() - readAt < REREAD_MS) return keys;
    readAt = clockMs();
    try {
      const fresh = read();
      if (!Buffer.concat(fresh).equals(Buffer.concat(keys))) keys = fresh;
    } catch {
      // Doctor reports a key that cannot be read.
    }
    return keys;
  };
}
