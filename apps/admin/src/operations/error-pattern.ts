const firstLine = (text: string) => text.slice(0, 200).split("\n", 1)[0];

/** The message's first line, and that of its cause. */
export function headline(error: string): string {
  const [message = "", cause] = error.split("\nCaused by: ", 2);
  return cause ? `${firstLine(message)}: ${firstLine(cause)}` : `${firstLine(message)}`;
}

/** A 401 and a 503 have different causes. Only the word before it tells a status from an id of three digits. */
const STATUS_OR_WORD =
  /(\b(?:http|status(?: ?code)?|answered|responded(?: with)?|returned)\W{1,3}[1-5]\d\d\b(?![@.:-]\w))|[\w@.:-]+/gi;

/** The same for errors that differ only in numbers, ids and addresses. */
export const patternOf = (error: string) =>
  error.replace(STATUS_OR_WORD, (word, status) => (status || !/[\d@]/.test(word) ? word : "#"));
