// Makes text of a body that is not valid UTF-8, for display only. One stray byte must not hide the rest of a payload.
// One TextDecoder cannot read such a mixture: as UTF-8 it loses the stray bytes, and as Windows-1252 it garbles the rest.
import { isUtf8 } from "node:buffer";
import { type HeaderMap, jsonBytes, unescapeBytes } from "@hookwell/core";

const UTF8_SEQUENCE_OR_HIGH_BYTE =
  /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;

/** Reads the charset that the headers declare. Without one, it reads UTF-8, and any other byte as Windows-1252. */
export function decodeLeniently(bytes: Buffer, headers: HeaderMap): string {
  const declared = jsonBytes(bytes, headers);
  if (isUtf8(declared)) return declared.toString();
  const windows = new TextDecoder("windows-1252");
  return bytes.toString("latin1").replace(UTF8_SEQUENCE_OR_HIGH_BYTE, (found) => {
    const piece = Buffer.from(found, "latin1");
    // Without `stream`, Node 20 loses characters such as the euro sign.
    return isUtf8(piece) ? piece.toString() : windows.decode(piece, { stream: true });
  });
}

/** Images and archives are full of control characters, and text has almost none. */
export function looksLikeText(text: string): boolean {
  const controls = text.match(/[^\P{Cc}\t\r\n]/gu)?.length ?? 0;
  return controls <= text.length / 100;
}

/** A form's names and values, in their order. Their `%` escapes may be in any charset too. */
export function decodeForm(form: Buffer, headers: HeaderMap): [name: string, value: string][] {
  const decode = (escaped: string) => decodeLeniently(unescapeBytes(escaped), headers);
  // URLSearchParams would read the escapes as UTF-8, and drop a leading question mark.
  const fields = new URLSearchParams(`&${form.toString("latin1").replaceAll("%", "%25")}`);
  return [...fields].map(([name, value]) => [decode(name), decode(value)]);
}
