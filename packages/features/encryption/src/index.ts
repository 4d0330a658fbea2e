export { checkEncryption } from "./checks.ts";
export { reencryptionLoop } from "./loop.ts";
export { checkMissingKeys } from "./missing-keys.ts";
