export {
  isEncryptionInUse,
  type KeyUsage,
  MAX_COUNTED_ROWS,
  PLAIN_TEXT,
  readKeyUsage,
  SEVERAL_KEYS,
} from "./key-usage.ts";
export { REENCRYPT_EVERY_MS, reencryptGently } from "./loop.ts";
export { checkMissingKeys, findNeededKeys, MISSING_KEY_REMEDY, nameKeyUsers } from "./missing-keys.ts";
