// What a database or a parser may make of a tenant's id. Two ids that share a form may be one tenant, and only the
// user's lookup can say whether they are. Forms are stored, so a change to them needs a migration.

/** Removes trailing dots, and a UUID's dashes and prefix. */
export function withoutPunctuation(id: string): string {
  const name = id.replace(/\.+$/, "");
  const digits = name.replace(/^urn:uuid:/i, "").replaceAll("-", "");
  return /^[\da-f]{32}$/i.test(digits) ? digits : name;
}

export const textFormOf = (id: string): string => withoutPunctuation(id).toLowerCase();

const integerText = (value: number) => (Number.isSafeInteger(value) ? String(value) : undefined);

/** The integer that the whole id spells, as Postgres or `Number` reads it. */
export function wholeNumberOf(id: string): string | undefined {
  const literal = id.replaceAll("_", "");
  if (/^(-?\d+|0x[\da-f]+)$/i.test(literal)) return String(BigInt(literal));
  return literal ? integerText(Number(literal)) : undefined;
}

/** Also the integers that the start of the id spells, because `parseInt` and MySQL ignore the rest. */
export function numbersOf(id: string): string[] {
  const starts = [/^-?\d+/, /^0x[\da-f]+/i].flatMap((pattern) => pattern.exec(id) ?? []);
  const numbers = [wholeNumberOf(id), ...starts.map(wholeNumberOf), integerText(Number.parseFloat(id))];
  return [...new Set(numbers.filter((number) => number !== undefined))];
}

/** The text form comes first. */
export const formsOf = (id: string): string[] => [...new Set([textFormOf(id), ...numbersOf(id)])];

/** The other ways in which a database would print this id, if it read it as a number, a UUID or a name in any case. */
export function usualSpellingsOf(id: string): string[] {
  const text = textFormOf(id).replace(
    /^([\da-f]{8})([\da-f]{4})([\da-f]{4})([\da-f]{4})([\da-f]{12})$/,
    "$1-$2-$3-$4-$5",
  );
  const isUuid = text !== textFormOf(id);
  return [...new Set([text, ...(isUuid ? [] : numbersOf(id))])].filter((other) => other !== id);
}
