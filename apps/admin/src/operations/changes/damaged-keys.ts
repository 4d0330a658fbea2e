// A key that an export has altered would match no event. Every resend would then run, and nobody would know why.
// One rule says what a key in a file looks like, so that no layout has to be recognised. The other checks are for
// damage that passes it.
import { OperationError } from "@hookwell/operations";

type Check = [mark: RegExp, problem: string];

const EXPORT_AGAIN = "Export the keys again with their column formatted as text";

const DAMAGE: Check[] = [
  [/\uFFFD/, "is not UTF-8. Save the keys as UTF-8"],
  [/[\p{Cc}\p{DI}]/u, "holds an invisible character, such as a tab, a line break or a zero-width space. Remove it"],
  [/^\d([.,]\d+E\+?|E\+)\d+$/i, `is a number that a spreadsheet has rounded. ${EXPORT_AGAIN}`],
  [/^\d+[.,]0{1,4}$/, `is a number that was given decimals. ${EXPORT_AGAIN}`],
  [/^\d{1,3}([, '\u00a0\u202f]\d{3})+([.,]0+)?$/, `is a number with thousands separators. ${EXPORT_AGAIN}`],
];

const CHECKS = {
  file: [
    ...DAMAGE,
    [
      /[^\p{L}\p{M}\p{Nd}_\-.:/+=@~%]|^[^\p{L}\p{Nd}]*$/u,
      "does not look like a key, which has letters or digits, and otherwise only _ - . : / + = @ ~ %. " +
        "Export the keys alone, as `psql -At`, `mysql -BN` and `redis-cli --raw` do",
    ],
    [/^\d{1,3}(\.\d{3})+$/, `is a number with thousands separators. ${EXPORT_AGAIN}`],
    [/\.\.\.$/, "was cut short to fit a table. Export the keys as CSV, as PowerShell's `Export-Csv` does"],
    [/^(null|n\/a|nan)$/i, "stands for a missing value. Leave out the rows that have no key"],
  ],
  // A program's list has no layout, so its keys may have any visible character.
  list: [
    ...DAMAGE,
    [/^".*",?$/, "is in quotes. Export the keys without them"],
    [/^\(\d+ rows?\)$/, "is psql's footer. Export the keys with `psql -At`"],
  ],
} satisfies Record<string, Check[]>;

const escaped = (character: string) => `\\u{${character.codePointAt(0)?.toString(16)}}`;

/** Shows an invisible character as its code. */
export const quoted = (text: string) =>
  JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text).replace(/[\p{Cc}\p{DI}]/gu, escaped);

/** Spreadsheets keep 15 digits of a number and write zeros for the rest. Three such zeros are unlikely by chance. */
function findZeroFilled(keys: readonly string[]): number {
  const long = keys.filter((key) => /^\d{16,}$/.test(key));
  const tails = long.map((key) => key.slice(15)).join("");
  return /^0{3,}$/.test(tails) ? keys.indexOf(long[0] as string) : -1;
}

/** `placeOf` names a key by its index, to begin a sentence. */
export function refuseDamagedKeys(
  keys: readonly string[],
  from: keyof typeof CHECKS,
  placeOf: (index: number) => string,
): void {
  const refuse = (index: number, problem: string) => {
    if (index < 0) return;
    const detail = `${placeOf(index)} ${problem}. If the event's key really is that, seed it \`--unchecked\`.`;
    throw new OperationError("invalid_request", detail);
  };
  for (const [mark, problem] of CHECKS[from]) {
    refuse(
      keys.findIndex((key) => mark.test(key)),
      problem,
    );
  }
  refuse(findZeroFilled(keys), `is a number that a spreadsheet has cut to 15 digits. ${EXPORT_AGAIN}`);
}
