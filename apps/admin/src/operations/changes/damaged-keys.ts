// A key that an export has altered would match no event. Every resend would then run, and nobody would know why.
// A rule for the characters of a key cannot replace these checks: a rounded or shortened number passes it.
import { OperationError } from "@hookwell/operations";

const EXPORT_AGAIN = "Export the keys again with their column formatted as text";

const DAMAGE: [RegExp, string][] = [
  [/\0/, "holds a NUL, as UTF-16 text does. Save the list as UTF-8"],
  [/\uFFFD/, "is not UTF-8. Save the list as UTF-8"],
  [/\t/, "holds a tab, as a row of several columns does. Export the keys' column alone"],
  [/[\r\n]/, "holds a line break. Look for a quote that is not closed"],
  [/^".*",?$/, "is in quotes. Export the keys without them"],
  [/^\(\d+ rows?\)$/, "is psql's footer. Export the keys with `psql -At`"],
  [/^\d([.,]\d+)?E\+\d+$/i, `is a number that a spreadsheet has rounded. ${EXPORT_AGAIN}`],
  [/^\d+[.,]0{1,2}$/, `is a number that was given decimals. ${EXPORT_AGAIN}`],
  [/^\d{1,3}([, '\u00a0\u202f]\d{3})+([.,]0+)?$/, `is a number with thousands separators. ${EXPORT_AGAIN}`],
];

export const quoted = (text: string) => JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);

/** Spreadsheets keep 15 digits of a number and write zeros for the rest. Four such zeros are unlikely by chance. */
function findZeroFilled(keys: readonly string[]): number {
  const long = keys.filter((key) => /^\d{16,}$/.test(key));
  const tails = long.map((key) => key.slice(15)).join("");
  return /^0{4,}$/.test(tails) ? keys.indexOf(long[0] as string) : -1;
}

/** `placeOf` names a key by its index, to begin a sentence. */
export function refuseDamagedKeys(keys: readonly string[], placeOf: (index: number) => string): void {
  const refuse = (index: number, problem: string) => {
    if (index >= 0) throw new OperationError("invalid_request", `${placeOf(index)} ${problem}.`);
  };
  for (const [mark, problem] of DAMAGE) {
    refuse(
      keys.findIndex((key) => mark.test(key)),
      problem,
    );
  }
  refuse(findZeroFilled(keys), `is a number that a spreadsheet has cut to 15 digits. ${EXPORT_AGAIN}`);
}
