// Finds the encryption keys that a live process needs and lacks. It counts no rows, so it is cheap enough to repeat.

import { type Finding, problem } from "@hookwell/core";
import { type Database, formatKeyId, type KeyUser, readKeyUsers } from "@hookwell/db";
import { isEncryptionInUse, PLAIN_TEXT, readStoredKeyIds, SEVERAL_KEYS } from "./key-usage.ts";

export const MISSING_KEY_REMEDY =
  "Add it to encryption.keys in every process. Work that needs it waits until then, and nothing is lost.";

export const nameKeyUsers = (users: readonly KeyUser[]) =>
  users.map(({ role, host }) => `${role} on ${host}`).join(", ");

/** A key is needed if a row has it, or if a process writes with it. Each comes with the processes that lack it. */
export function findNeededKeys(storedKeyIds: Iterable<number>, users: readonly KeyUser[]) {
  const needed = new Set([...storedKeyIds, ...users.flatMap(({ keyIds }) => keyIds.slice(0, 1))]);
  return [...needed]
    .filter((id) => id !== PLAIN_TEXT && id !== SEVERAL_KEYS)
    .map((id) => ({ id, lacking: users.filter(({ keyIds }) => !keyIds.includes(id)) }));
}

/** It reads nothing from this process's config, so every process finds the same. */
export async function checkMissingKeys(sql: Database): Promise<Finding[]> {
  if (!(await isEncryptionInUse(sql))) return [];
  const users = await readKeyUsers(sql);
  return findNeededKeys(await readStoredKeyIds(sql), users)
    .filter(({ lacking }) => lacking.length > 0)
    .map(({ id, lacking }) => {
      const about = formatKeyId(id);
      const detail = `The key ${about} is in use, and is missing from: ${nameKeyUsers(lacking)}.`;
      return problem("encryption", detail, MISSING_KEY_REMEDY, {
        code: "encryption_key_missing",
        about,
        link: "doctor",
      });
    });
}
