import { type Delivery, MIB, type Refusal, type Source, storableText, withoutCredentials } from "@hookwell/core";
import { type Database, keepRejections, type NewRejection } from "@hookwell/db";
import type { Log } from "@hookwell/service";

const MAX_KEPT_BODY_BYTES = MIB;

/** What may wait for the next flush, per source and kind. This bounds memory, and how fast a flood can write. */
const BUFFER_CAPS = { retryable: { count: 1000, bytes: 4 * MIB }, other: { count: 100, bytes: 2 * MIB } };

interface Held {
  rows: NewRejection[];
  bytes: number;
}

/** Keeps refused deliveries for the operator, off the reply's path. */
export class RejectionKeeper {
  #held = new Map<string, Held>();
  #counts = new Map<string, { source: string; code: string; count: number }>();

  keep(
    source: Source,
    refusal: Refusal,
    request: Omit<Delivery, "body"> & { body: Buffer | null },
    receivedAtMs: number,
  ) {
    const { name } = source;
    const counted = this.#counts.get(`${name} ${refusal.code}`) ?? { source: name, code: refusal.code, count: 0 };
    counted.count++;
    this.#counts.set(`${name} ${refusal.code}`, counted);

    const body = request.body && request.body.length <= MAX_KEPT_BODY_BYTES ? request.body : null;
    const retryable = refusal.code === "signature_mismatch" && body !== null;
    const held = this.#held.get(`${name} ${retryable}`) ?? { rows: [], bytes: 0 };
    const caps = retryable ? BUFFER_CAPS.retryable : BUFFER_CAPS.other;
    if (held.rows.length >= caps.count || held.bytes >= caps.bytes) return;

    const headers = JSON.stringify(withoutCredentials(source, request.headers));
    // A query can hold a token, so it is kept only where verifying again needs it.
    const query = source.scheme.signsUrl ? storableText(request.query, request.query.length) : "";
    const bytes = (body?.length ?? 0) + headers.length + query.length;
    held.rows.push({
      ...refusal,
      source: name,
      receivedAtMs,
      retryable,
      bytes,
      method: request.method,
      query,
      headers,
      body,
    });
    held.bytes += bytes;
    this.#held.set(`${name} ${retryable}`, held);
  }

  /** One log line per source and code, so that a flood of rejections is no flood of lines. */
  async flush(sql: Database, log: Log): Promise<void> {
    for (const counted of this.#counts.values()) log.warn(counted, "rejected");
    this.#counts.clear();
    for (const held of this.#held.values()) {
      if (held.rows.length === 0) continue;
      // Rows leave only once written, so those refused during an outage are still there to retry.
      const rows = [...held.rows];
      await keepRejections(sql, rows);
      held.rows.splice(0, rows.length);
      held.bytes -= rows.reduce((sum, row) => sum + row.bytes, 0);
    }
  }
}
