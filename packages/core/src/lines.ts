import { HIGHEST_MAX_BODY_BYTES, MIB } from "./limits.ts";

/** A line of an export holds the largest body even if every byte of it is escaped. */
export const MAX_EXPORT_LINE_BYTES = 2 * HIGHEST_MAX_BODY_BYTES + MIB;

const LINE_FEED = 0x0a;

/**
 * Splits a stream of bytes at each line feed, which it leaves out. It does not decode them, so a line with a damaged
 * character can be reported instead of repaired. A line of more than `maxBytes` is cut just past that size and ends the
 * stream, so the caller must check each length.
 *
 * @example
 * for await (const line of splitLines(createReadStream(file), MAX_EXPORT_LINE_BYTES)) count++;
 */
export async function* splitLines(chunks: AsyncIterable<Uint8Array>, maxBytes: number): AsyncGenerator<Buffer> {
  let pieces: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of chunks) {
    for (let from = 0; from < chunk.length; ) {
      const end = chunk.indexOf(LINE_FEED, from);
      const piece = chunk.subarray(from, end === -1 ? undefined : end);
      pieces.push(piece);
      bytes += piece.length;
      if (bytes > maxBytes) return yield Buffer.concat(pieces, maxBytes + 1);
      if (end === -1) break;
      yield Buffer.concat(pieces, bytes);
      [pieces, bytes, from] = [[], 0, end + 1];
    }
  }
  if (bytes > 0) yield Buffer.concat(pieces, bytes);
}
