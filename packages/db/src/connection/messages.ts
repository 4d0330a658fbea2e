const HEADER_BYTES = 5;

/**
 * Follows the stream of messages that Postgres sends, each a one-letter tag and a length. It calls back for those with
 * a wanted tag, and skips over all others without copying them.
 */
export function followMessages(
  wantedTags: string,
  onMessage: (tag: string, body: Buffer) => void,
): (chunk: Buffer) => void {
  /** The start of a header, or of a wanted message, that the last chunk cut off. */
  let held: Buffer[] = [];
  let heldNeeds = 0;
  let toSkip = 0;

  return (chunk) => {
    let data = chunk;
    if (held.length > 0) {
      held.push(chunk);
      heldNeeds -= chunk.length;
      if (heldNeeds > 0) return;
      data = Buffer.concat(held);
      held = [];
    }
    let at = toSkip;
    while (at < data.length) {
      const hasHeader = at + HEADER_BYTES <= data.length;
      const end = hasHeader ? at + 1 + data.readUInt32BE(at + 1) : at + HEADER_BYTES;
      const tag = String.fromCharCode(data[at] as number);
      const isWanted = wantedTags.includes(tag);
      if (!hasHeader || (isWanted && end > data.length)) {
        [held, heldNeeds, toSkip] = [[data.subarray(at)], end - data.length, 0];
        return;
      }
      if (isWanted) onMessage(tag, data.subarray(at + HEADER_BYTES, end));
      at = end;
    }
    toSkip = at - data.length;
  };
}
