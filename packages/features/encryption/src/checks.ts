// Says whether everything is encrypted, whether every process has the keys it needs, and what a rotation needs next.

import { type Config, counted, type Finding, isSetupError, ok, problem, warning } from "@hookwell/core";
import { type Database, formatKeyId, idOfKey, type KeyUser, readKeyUsers } from "@hookwell/db";
import { resolveEncryptionKeys } from "@hookwell/service";
import { type KeyHistory, readKeyHistory } from "./key-history.ts";
import {
  type KeyUsage,
  MAX_COUNTED_ROWS,
  PLAIN_TEXT,
  readKeyUsage,
  readPlainWriters,
  readStoredKeyIds,
  SEVERAL_KEYS,
} from "./key-usage.ts";
import { findNeededKeys, MISSING_KEY_REMEDY, nameKeyUsers } from "./missing-keys.ts";

const CHECK = "encryption";

const SWITCHED_OFF_REMEDY =
  "Give every process `encryption` with this key. It cannot be switched off, because nothing turns rows back into " +
  "plain text. Work that needs the key waits until then, and nothing is lost.";

interface Facts extends KeyUsage {
  /** The config's keys, of which the first encrypts. */
  keys: { id: number; label: string }[];
  users: KeyUser[];
  /** The live processes that store plain text. */
  plainWriters: KeyUser[];
  history: KeyHistory;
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
      keys.length > 0 ? MISSING_KEY_REMEDY : SWITCHED_OFF_REMEDY,
      { code: "encryption_key_missing", about: formatKeyId(id), count },
    );
  });
}

/** Why a key that is not the first must stay, if it must. */
function findNeed(facts: Facts, id: number, currentId: number): Finding | undefined {
  const { rows, users, history } = facts;
  const writers = nameKeyUsers(users.filter(({ keyIds }) => keyIds[0] === id));
  const isNew = history.ageOf(id) === "new";
  // A run whose messages have several keys may have this one among them.
  const count = (rows.get(id) ?? 0) + (isNew ? 0 : (rows.get(SEVERAL_KEYS) ?? 0));
  if (!writers && count === 0) return undefined;
  const by = [count > 0 ? rowCount(count) : "", writers].filter(Boolean).join(", and by ");
  const remedy = writers
    ? `Keep it, and finish the deploy that puts ${nameKey(facts, isNew ? id : currentId)} first in every process. Workers then re-encrypt the rows.`
    : "Keep it while workers re-encrypt those rows. They do so once every process has the same first key.";
  return warning(CHECK, `The ${nameKey(facts, id)} is still needed by ${by}.`, remedy, {
    code: "encryption_key_needed",
    about: formatKeyId(id),
    count,
  });
}

/** The next step for a key that is not the first, and that nothing needs now. */
function describeNextStep(facts: Facts, id: number): string {
  const lacking = nameKeyUsers(facts.users.filter(({ keyIds }) => !keyIds.includes(id)));
  const putFirst = `${lacking ? `finish the deploy that brings it to ${lacking}, and then ` : ""}put it first in encryption.keys`;
  const steps = {
    new: `is new, and encrypts nothing yet. Next, ${putFirst}.`,
    // After a rollback both keys have encrypted, and the record does not say which came first.
    old:
      "is no longer needed, except to read backups that were made with it. Next, remove it from encryption.keys. " +
      "If you rolled back the deploy that put it first, keep it and repeat that deploy instead.",
    unknown: `encrypts nothing. If it is the new key, ${putFirst}. If it is the old one, remove it, and keep a copy for backups.`,
  };
  return `The ${nameKey(facts, id)} ${steps[facts.history.ageOf(id)]}`;
}

function judgePlainText(facts: Facts, currentId: number): Finding {
  const count = (facts.rows.get(PLAIN_TEXT) ?? 0) + (facts.rows.get(SEVERAL_KEYS) ?? 0);
  if (facts.plainWriters.length > 0) {
    const detail = `New rows are still stored in plain text by ${nameKeyUsers(facts.plainWriters)}.`;
    const remedy = "Finish the deploy that gives `encryption` to every process. Workers then encrypt those rows.";
    return warning(CHECK, detail, remedy, { code: "encryption_incomplete", count });
  }
  if (count === 0 && !facts.hasUncheckedEvents) {
    const inUse = new Set([currentId, ...facts.users.flatMap(({ keyIds }) => keyIds.slice(0, 1))]);
    return ok(
      CHECK,
      `No row is in plain text. New rows get ${[...inUse].map((id) => nameKey(facts, id)).join(" or ")}.`,
    );
  }
  const detail = facts.hasUncheckedEvents
    ? `At least ${counted(MAX_COUNTED_ROWS, "event")} have yet to be checked for plain text.`
    : `Encryption has yet to reach ${rowCount(count)}.`;
  const remedy = "Workers encrypt them in the background, once every process has the same first key.";
  return warning(CHECK, detail, remedy, { code: "encryption_incomplete", count });
}

/** Finds nothing where encryption is off and no row is encrypted. */
export async function checkEncryption(sql: Database, config: Config, directory: string): Promise<Finding[]> {
  if (!config.encryption && findNeededKeys(await readStoredKeyIds(sql), await readKeyUsers(sql)).length === 0)
    return [];
  let keys: Facts["keys"];
  try {
    keys = resolveEncryptionKeys({ config, directory }).map(({ label, secret }) => ({ label, id: idOfKey(secret) }));
  } catch (error) {
    if (!isSetupError(error)) throw error;
    return [problem(CHECK, error.message, "No process starts like this.", { code: "encryption_key_unusable" })];
  }
  // Processes come first: one that stops after this is still counted, and so are the rows that it wrote last.
  const processes = { users: await readKeyUsers(sql), plainWriters: await readPlainWriters(sql) };
  const facts = { keys, ...processes, ...(await readKeyUsage(sql)), history: await readKeyHistory(sql) };
  const [current] = keys;
  if (!current) return findMissingKeys(facts);
  return [
    ...findMissingKeys(facts),
    judgePlainText(facts, current.id),
    ...keys
      .filter(({ id }) => id !== current.id)
      .map(({ id }) => findNeed(facts, id, current.id) ?? ok(CHECK, describeNextStep(facts, id))),
  ];
}
