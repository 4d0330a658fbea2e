// Runs the crash test with encryption on, and replaces the key while the faults strike. The keys are in files, so the
// processes that are running and those that are restarted all learn the new one. The checks at the end must show that
// rows really had the old key, and that none has it any more.
import { createDecipheriv, hkdfSync, randomBytes } from "node:crypto";
import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Sql } from "postgres";
import { sleep, until } from "../tests/harness/rig/index.ts";
import type { Report } from "./findings.ts";

/** Workers wait up to 15 s for a killed process's key to expire, and then re-encrypt at half speed. */
const REENCRYPTION_DEADLINE_MS = 120_000;

export interface RotationCounts {
  /** Events that had the old key when it was replaced. */
  before: number;
  /** Those of them that workers re-encrypted before the faults ended. */
  reencryptedUnderFaults: number;
}

/** The old key as Postgres shows it, just before it is replaced. */
interface OldKey {
  keyId: number;
  events: number;
  lastId: string;
}

export class KeyRotation {
  readonly #folder: string;
  readonly #oldKey = randomBytes(32);
  readonly #newKey = randomBytes(32);
  #old: OldKey | undefined;

  constructor(folder: string) {
    this.#folder = folder;
    this.#write("current.key", this.#oldKey);
  }

  /** What makes hookwell.config.ts switch encryption on. */
  get env(): Record<string, string> {
    return { CHAOS_KEY_FOLDER: this.#folder };
  }

  get isDone(): boolean {
    return this.#old !== undefined;
  }

  #write(name: string, key: Buffer): void {
    writeFileSync(join(this.#folder, "draft.key"), key.toString("base64"));
    renameSync(join(this.#folder, "draft.key"), join(this.#folder, name));
  }

  /** Also waits until Postgres is up and holds an encrypted event. */
  async rotateWhen(isTime: () => boolean, sql: Sql, stop: AbortSignal): Promise<void> {
    const findOld = () => sql<OldKey[]>`
      select encryption_key as "keyId", count(*)::int as events, max(id) as "lastId" from hookwell_private.events
      where encryption_key is not null group by encryption_key`;
    for (; !stop.aborted; await sleep(100)) {
      [this.#old] = isTime() ? await findOld().catch(() => []) : [];
      if (!this.#old) continue;
      // This skips the step in which every process first learns the new key, so some work may have to wait for it.
      this.#write("former.key", this.#oldKey);
      this.#write("current.key", this.#newKey);
      return;
    }
  }

  /** Call it as the faults end. It waits for the workers to finish re-encrypting. */
  async verify(sql: Sql, report: Report): Promise<RotationCounts | undefined> {
    if (!this.#old) return void report("untested", "the key was never rotated");
    const { keyId, events: before, lastId } = this.#old;
    const [events] = await sql`
      select count(*) filter (where id > ${lastId})::int as later,
        count(*) filter (where id <= ${lastId} and encryption_key <> ${keyId})::int as reencrypted
      from hookwell_private.events`;
    if (events?.later === 0) report("untested", "no event was stored after the key was rotated");

    const findLeftovers = () => sql`
      select kind, count(*)::int from (
        select 'events' as kind, coalesce(encryption_key, 0) as key_id from hookwell_private.events
        union all select 'rejections', coalesce(encryption_key, 0) from hookwell_private.rejections
        union all select 'tasks', encryption_key from hookwell_private.tasks
        union all select 'errors', error_key from hookwell_private.runs where error is not null or failures is not null
      ) stored
      where key_id <= 0 or key_id = ${keyId} group by kind`;
    await until(async () => (await findLeftovers()).length === 0, {
      deadlineMs: REENCRYPTION_DEADLINE_MS,
      everyMs: 500,
    });
    for (const { kind, count } of await findLeftovers()) report("stuck", `${count} ${kind} never got the new key`);
    return { before, reencryptedUnderFaults: events?.reencrypted };
  }

  /** Decrypts with the new key alone, by the layout that cipher.ts describes and without Hookwell's code. */
  decrypt(key: string, body: Buffer): Buffer | undefined {
    try {
      const workingKey = hkdfSync("sha256", this.#newKey, body.subarray(5, 17), "hookwell working key 1", 32);
      const decipher = createDecipheriv("aes-256-gcm", Buffer.from(workingKey), body.subarray(17, 29));
      decipher.setAAD(Buffer.from(`event\nkyc\n\n\n${key}`)).setAuthTag(body.subarray(-16));
      const content = Buffer.concat([decipher.update(body.subarray(29, -16)), decipher.final()]);
      // The headers come first, after their length.
      return content.subarray(4 + content.readUInt32BE());
    } catch {
      return undefined;
    }
  }
}
