import { is } from "../config/shape.ts";

/** How a vendor spells a key's bytes. A secret may leave out the prefix. */
export interface KeyForm {
  encoding: "hex" | "base64";
  prefix?: string;
}

export const keyFormFields = { encoding: is.oneOf(["hex", "base64"]), prefix: is.string.optional() };

// Buffer.from() skips what it cannot decode, which would turn a wrong paste into a wrong key.
const VALID_TEXT = { hex: /^(?:[0-9a-f]{2})+$/i, base64: /^[\w+/-]{2,}={0,2}$/ };

export function decodeKey(secret: string, { encoding, prefix = "" }: KeyForm): Buffer {
  const trimmed = secret.trim();
  const text = trimmed.startsWith(prefix) ? trimmed.slice(prefix.length) : trimmed;
  if (!VALID_TEXT[encoding].test(text)) throw new Error(`it must be ${prefix && `${prefix} followed by `}${encoding}`);
  return Buffer.from(text, encoding);
}
