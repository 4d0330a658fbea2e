// Says whether everything is encrypted, whether every process has the keys it needs, and when an old key can go.

import { type Config, counted, type Finding, isSetupError, ok, problem, warning } from "@hookwell/core";
import { type Database, formatKeyId, idOfKey, type KeyUser, readKeyUsers } from "@hookwell/db";
import { resolveEncryptionKeys } from "@hookwell/service";
import {
  isEncryptionInUse,
  type KeyUsage,
  MAX_COUNTED_ROWS,
  PLAIN_TEXT,
  readKeyUsage,
  SEVERAL_KEYS,
} from "./key-usage.ts";
import { findNeededKeys, MISSING_KEY_REMEDY, nameKeyUsers } from "./missing-keys.ts";

const CHECK = "encryption";

interface Facts extends KeyUsage {
  /** The config's keys, of which the first encrypts. */
  keys: { id: number; label: string }[];
  users: KeyUser[];
}

const rowCount = (count: number) => (count >= MAX_COUNTED_ROWS ? "at least " : "") + counted(count, "row");

function nameKey({ keys }: Facts, id: number): string {
  const label = keys.find((key) => key.id === id)?.label;
  return `key ${formatKeyId(id)}${label ? ` (${label})` : ""}`;
}

function findMissingKeys(facts: Facts): Finding[] {
  const { rows, users, keys } = facts;
  return findNeededKeys(rows.keys(), users).flatMap(({ id, lacking }) => {
    const places = [keys.some((key) => key.id === id) ? "" : "this config", nameKeyUsers(lacking)].filter(Boolean);
    if (places.length === 0) return [];
    const count = rows.get(id) ?? 0;
    return problem(
      CHECK,
      `The ${nameKey(facts, id)} encrypts ${count > 0 ? rowCount(count) : "new rows"}, and is missing from: ${places.join(", ")}.`,
      MISSING_KEY_REMEDY,
      { code: "encryption_key_missing", about: formatKeyId(id), count },
    );
  });
}

function judgeSpareKey(facts: Facts, id: number): Finding {
  const { rows, users } = facts;
  const writers = users.filter(({ keyIds }) => keyIds[0] === id);
  // A run whose messages have several keys may have this one among them.
  const count = (rows.get(id) ?? 0) + (rows.get(SEVERAL_KEYS) ?? 0);
  if (writers.length === 0 && count === 0) {
    return ok(CHECK, `The ${nameKey(facts, id)} is no longer needed, except to read backups that were made with it.`);
  }
  const by = [count > 0 ? rowCount(count) : "", nameKeyUsers(writers)].filter(Boolean).join(", and by ");
  const remedy = "Keep it in encryption.keys. Workers re-encrypt the rows once every process has the same first key.";
  return warning(CHECK, `The ${nameKey(facts, id)} is still needed by ${by}.`, remedy, {
    code: "encryption_key_needed",
    about: formatKeyId(id),
    count,
  });
}

function judgePlainText(facts: Facts, currentId: number): Finding {
  const count = (facts.rows.get(PLAIN_TEXT) ?? 0) + (facts.rows.get(SEVERAL_KEYS) ?? 0);
  if (count === 0 && !facts.hasUncheckedEvents) {
    return ok(CHECK, `No row is in plain text. New rows get ${nameKey(facts, currentId)}.`);
  }
  const detail = facts.hasUncheckedEvents
    ? `At least ${counted(MAX_COUNTED_ROWS, "event")} have yet to be checked for plain text.`
    : `Encryption has yet to reach ${rowCount(count)}.`;
  const remedy = "Workers encrypt them in the background, once every process has the same first key.";
  return warning(CHECK, detail, remedy, { code: "encryption_incomplete", count });
}

/** Finds nothing where encryption is off and no row is encrypted. */
export async function checkEncryption(sql: Database, config: Config, directory: string): Promise<Finding[]> {
  if (!config.encryption && !(await isEncryptionInUse(sql))) return [];
  let keys: Facts["keys"];
  try {
    keys = resolveEncryptionKeys({ config, directory }).map(({ label, secret }) => ({ label, id: idOfKey(secret) }));
  } catch (error) {
    if (!isSetupError(error)) throw error;
    return [problem(CHECK, error.message, "No process starts like this.", { code: "encryption_key_unusable" })];
  }
  // Processes come first: one that stops after this is still counted, and so are the rows that it wrote last.
  const facts = { keys, users: await readKeyUsers(sql), ...(await readKeyUsage(sql)) };
  const [current] = keys;
  if (!current) return findMissingKeys(facts);
  return [
    ...findMissingKeys(facts),
    judgePlainText(facts, current.id),
    ...keys.filter(({ id }) => id !== current.id).map(({ id }) => judgeSpareKey(facts, id)),
  ];
}
