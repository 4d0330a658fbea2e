import { type Delivery, MIB, type Refusal, type Source, storableText, withoutCredentials } from "@hookwell/core";
import type { Keyring } from "@hookwell/db";
import { type Database, keepRejections, type NewRejection } from "@hookwell/db";
import type { Log } from "@hookwell/service";

const MAX_KEPT_BODY_BYTES = MIB;

/** The refusals that a change of secret, `publicUrl` or `toleranceSeconds` can undo. */
const RETRYABLE_CODES = new Set<Refusal["code"]>(["signature_mismatch", "timestamp_outside_window"]);

/** How much may wait for the next flush, per source and kind. This limits memory use and writes during a flood. */
const BUFFER_CAPS = { retryable: { count: 1000, bytes: 4 * MIB }, other: { count: 100, bytes: 2 * MIB } };

/** When the buffer is full, a tenant may still use `share` of the caps, until the total is `limit` times the caps. */
const TENANT_RESERVE = { share: 1 / 20, limit: 4 };

interface Amount {
  count: number;
  bytes: number;
}

interface Held extends Amount {
  rows: NewRejection[];
  byTenant: Map<string, Amount>;
}

const NOTHING: Amount = { count: 0, bytes: 0 };

const isBelow = (amount: Amount, caps: Amount, factor: number) =>
  amount.count < caps.count * factor && amount.bytes < caps.bytes * factor;

/** Rejections of unknown tenants share one quota. Otherwise invented ids could use up the room of real tenants. */
const ownerOf = ({ code, tenant }: Pick<NewRejection, "code" | "tenant">) => (code === "unknown_tenant" ? "" : tenant);

function hasRoom(held: Held, caps: Amount, owner: string): boolean {
  if (isBelow(held, caps, 1)) return true;
  const own = held.byTenant.get(owner) ?? NOTHING;
  return isBelow(own, caps, TENANT_RESERVE.share) && isBelow(held, caps, TENANT_RESERVE.limit);
}

function countRow(held: Held, row: NewRejection, sign: 1 | -1): void {
  const own = held.byTenant.get(ownerOf(row)) ?? { ...NOTHING };
  for (const amount of [held, own]) {
    amount.count += sign;
    amount.bytes += sign * row.bytes;
  }
  if (own.count > 0) held.byTenant.set(ownerOf(row), own);
  else held.byTenant.delete(ownerOf(row));
}

/** Buffers refused deliveries and stores them for the operator later, so that no reply waits for that write. */
export class RejectionKeeper {
  #held = new Map<string, Held>();
  #counts = new Map<string, { source: string; code: string; count: number }>();

  keep(
    source: Source,
    refusal: Refusal,
    request: Omit<Delivery, "body"> & { tenant: string; body: Buffer | null },
    receivedAtMs: number,
  ) {
    const { name } = source;
    const counted = this.#counts.get(`${name} ${refusal.code}`) ?? { source: name, code: refusal.code, count: 0 };
    counted.count++;
    this.#counts.set(`${name} ${refusal.code}`, counted);

    const { tenant } = request;
    const isWorthKeeping = refusal.code !== "unknown_tenant";
    const body = isWorthKeeping && request.body && request.body.length <= MAX_KEPT_BODY_BYTES ? request.body : null;
    const retryable = RETRYABLE_CODES.has(refusal.code) && body !== null;
    const held: Held = this.#held.get(`${name} ${retryable}`) ?? { ...NOTHING, rows: [], byTenant: new Map() };
    const caps = retryable ? BUFFER_CAPS.retryable : BUFFER_CAPS.other;
    if (!hasRoom(held, caps, ownerOf({ code: refusal.code, tenant }))) return;

    const headers = JSON.stringify(withoutCredentials(source, request.headers));
    // A query can hold a token, so it is kept only where verifying again needs it.
    const query = source.scheme.signsUrl ? storableText(request.query, request.query.length) : "";
    const bytes = (body?.length ?? 0) + headers.length + query.length;
    const row = {
      ...refusal,
      source: name,
      tenant,
      receivedAtMs,
      retryable,
      bytes,
      method: request.method,
      query,
      headers,
      body,
    };
    held.rows.push(row);
    countRow(held, row, 1);
    this.#held.set(`${name} ${retryable}`, held);
  }

  /** Stores the buffered rows. It logs one line per source and code, so that a flood does not fill the log. */
  async flush(sql: Database, keyring: Keyring, log: Log): Promise<void> {
    for (const counted of this.#counts.values()) log.warn(counted, "rejected");
    this.#counts.clear();
    for (const held of this.#held.values()) {
      if (held.rows.length === 0) continue;
      // Rows are removed only after they are written, so that deliveries refused during an outage can be retried.
      const rows = [...held.rows];
      await keepRejections(sql, keyring, rows);
      held.rows.splice(0, rows.length);
      for (const row of rows) countRow(held, row, -1);
    }
  }
}
