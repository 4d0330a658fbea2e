const firstLine = (text: string) => text.slice(0, 200).split("\n", 1)[0];

/** The message's first line, and that of its cause. */
export function headline(error: string): string {
  const [message = "", cause] = error.split("\nCaused by: ", 2);
  return cause ? `${firstLine(message)}: ${firstLine(cause)}` : `${firstLine(message)}`;
}

/** A 401 and a 503 have different causes. Only the words around it tell a status from an id or a count of three digits. */
const STATUS =
  /\b(?:http|status|(?:status)?code|answered|responded(?: with)?|returned|failed(?= \())\W{1,3}[1-5]\d\d\b(?![@.:-]\w| [a-z]+s\b)/i;

/** It names what is wrong in the handler, even with a digit in it. */
const SQL_NAME = /\b(?:column|relation|table|constraint) ["'][\w.]+["']/;

const KEPT_OR_WORD = new RegExp(`(${STATUS.source}|${SQL_NAME.source})|[\\w@.:-]+`, "gi");

/** A word with a digit, an address, or a prefix and letters of both cases, as in `cus_NffrFeUfNVHib`. */
const ID = /[\d@]|^[a-z]+_(?=\w*[A-Z])[A-Za-z]{12,}\W*$/;

/** The same for errors that differ only in numbers, ids and addresses. */
export const patternOf = (error: string) =>
  error.replace(KEPT_OR_WORD, (word, kept) => (kept || !ID.test(word) ? word : "#"));
