export { checkEncryption } from "./checks.ts";
export { REENCRYPT_EVERY_MS, reencryptGently } from "./loop.ts";
export { checkMissingKeys } from "./missing-keys.ts";
