import { type Delivery, MIB, type Refusal, type Source, storableText, withoutCredentials } from "@hookwell/core";
import {
  countNotKept,
  type Database,
  type Keyring,
  keepRejections,
  type NotKept,
  REJECTION_CAPS,
  RETRYABLE_CODES,
} from "@hookwell/db";
import type { Log } from "@hookwell/service";
import { Allowance } from "./allowance.ts";
import { RejectionBuffer } from "./rejection-buffer.ts";

const MAX_KEPT_BODY_BYTES = MIB;

/** What one statement stores, and how much of a lasting flood each flush admits, per source and kind. */
const ONE_WRITE = { retryable: { count: 1000, bytes: 4 * MIB }, other: { count: 100, bytes: 2 * MIB } };

/** For all sources together. `shared` holds all that one source may store, and the rest is for quiet sources and tenants. */
const MEMORY_BYTES = { shared: 80 * MIB, limit: 96 * MIB };

/** Beyond this, deliveries that are not kept are counted without their tenants, because a lookup may accept any id. */
const MAX_NOT_KEPT_GROUPS = 1000;

/** Buffers refused deliveries and stores them for the operator, many in one write. */
export class RejectionKeeper {
  readonly #buffers = new Map<string, RejectionBuffer>();
  readonly #memory = { ...MEMORY_BYTES, used: 0 };
  readonly #counts = new Map<string, { source: string; code: string; count: number }>();
  /** A mounted ingest flushes before each reply. */
  readonly #logging = new Allowance({ burst: 10, perSecond: 3 });
  #notKept = new Map<string, NotKept>();
  #flushing: Promise<void> | undefined;

  keep(
    source: Source,
    refusal: Refusal,
    request: Omit<Delivery, "body"> & { tenant: string; body: Buffer | null },
    receivedAtMs: number,
  ) {
    const { name } = source;
    const { code } = refusal;
    const counted = this.#counts.get(`${name} ${code}`) ?? { source: name, code, count: 0 };
    counted.count++;
    this.#counts.set(`${name} ${code}`, counted);

    const { tenant, method } = request;
    const isKnown = code !== "unknown_tenant";
    const body = isKnown && request.body && request.body.length <= MAX_KEPT_BODY_BYTES ? request.body : null;
    const retryable = RETRYABLE_CODES.includes(code) && body !== null;
    // Unknown tenants count as one. Otherwise invented ids could use up the room of real tenants.
    const owner = isKnown ? tenant : "";
    const buffer = this.#bufferOf(name, retryable ? "retryable" : "other");
    if (!buffer.hasRoomFor(owner)) {
      const times = { firstAtMs: receivedAtMs, lastAtMs: receivedAtMs };
      return this.#countNotKept({ source: name, tenant: owner, code, deliveries: 1, ...times });
    }

    const headers = JSON.stringify(withoutCredentials(source, request.headers));
    // A query can hold a token, so it is kept only where verifying again needs it.
    const query = source.scheme.signsUrl ? storableText(request.query, request.query.length) : "";
    const bytes = (body?.length ?? 0) + headers.length + query.length;
    const content = { method, query, headers, body };
    buffer.add(owner, { ...refusal, ...content, source: name, tenant, receivedAtMs, retryable, bytes });
  }

  #bufferOf(source: string, kind: keyof typeof ONE_WRITE): RejectionBuffer {
    const key = `${source} ${kind}`;
    const buffer = this.#buffers.get(key) ?? new RejectionBuffer(REJECTION_CAPS[kind], ONE_WRITE[kind], this.#memory);
    this.#buffers.set(key, buffer);
    return buffer;
  }

  #countNotKept(more: NotKept): void {
    const keyOf = (tenant: string) => `${more.source} ${more.code} ${tenant}`;
    const hasRoom = this.#notKept.size < MAX_NOT_KEPT_GROUPS || this.#notKept.has(keyOf(more.tenant));
    const tenant = hasRoom ? more.tenant : "";
    const group = this.#notKept.get(keyOf(tenant)) ?? { ...more, tenant, deliveries: 0 };
    group.deliveries += more.deliveries;
    group.firstAtMs = Math.min(group.firstAtMs, more.firstAtMs);
    group.lastAtMs = Math.max(group.lastAtMs, more.lastAtMs);
    this.#notKept.set(keyOf(tenant), group);
  }

  /** Stores what is buffered now. It logs one line per source and code, so that a flood does not fill the log. */
  async flush(sql: Database, keyring: Keyring, log: Log): Promise<void> {
    if (this.#counts.size > 0 && this.#logging.take()) {
      for (const counted of this.#counts.values()) log.warn(counted, "rejected");
      this.#counts.clear();
    }
    // Two flushes at once would store the same rows twice.
    while (this.#flushing) await this.#flushing;
    this.#flushing = this.#store(sql, keyring).finally(() => (this.#flushing = undefined));
    await this.#flushing;
  }

  /** Nothing is forgotten until it is written, so that an outage of Postgres loses neither rows nor counts. */
  async #store(sql: Database, keyring: Keyring): Promise<void> {
    const notKept = [...this.#notKept.values()];
    this.#notKept = new Map();
    try {
      if (notKept.length > 0) await countNotKept(sql, notKept);
    } catch (error) {
      for (const group of notKept) this.#countNotKept(group);
      throw error;
    }
    for (const buffer of this.#buffers.values()) await buffer.drain((rows) => keepRejections(sql, keyring, rows));
  }
}
