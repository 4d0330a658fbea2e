// Asks the user's lookup whether two similar ids are one tenant, as `7` and `07` are in an integer column.
//
// Equal secrets do not prove it, because two tenants may share a secret, and to merge them would mix their data. So the
// lookup is also given a third spelling that nobody would register. Only a lookup that ignores the difference finds it.
import { randomInt, randomUUID } from "node:crypto";
import { isSetupError, numbersOf, SetupError, textFormOf, wholeNumberOf, withoutPunctuation } from "@hookwell/core";

/** Returns a tenant's current secrets, or an empty list if there is no such tenant. */
type LookUp = (id: string) => Promise<readonly string[]>;

interface Question {
  id: string;
  /** What the lookup has returned for `id`. It is not empty. */
  secrets: readonly string[];
  lookUp: LookUp;
}

/** Whether the lookup gives this id the secrets of the tenant in question. */
type Finds = (id: string) => Promise<boolean>;

type Pair = [id: string, recorded: string];

function inAnotherCase(pair: Pair): string | undefined {
  const [, recorded] = pair;
  const alternating = (isUpper: boolean) =>
    recorded.replace(/[a-z]/gi, (letter) => {
      isUpper = !isUpper;
      return isUpper ? letter.toUpperCase() : letter.toLowerCase();
    });
  const taken = pair.map(withoutPunctuation);
  const spellings = [alternating(true), alternating(false), recorded.toUpperCase(), recorded.toLowerCase()];
  return spellings.find((spelling) => !taken.includes(withoutPunctuation(spelling)));
}

/** Adds few zeros, because a lookup may limit the length. Adds letters too if one of the ids has more than the number. */
function asAnotherNumber(number: string, ids: readonly string[]): string {
  const suffix = ids.every((id) => wholeNumberOf(id) === number) ? "" : "zq";
  for (let width = Math.max(6, number.length + 1); ; width++) {
    const spelling = number.replace(/\d+/, (digits) => digits.padStart(width, "0")) + suffix;
    if (!ids.includes(spelling)) return spelling;
  }
}

/** An id of the same shape that no tenant has. */
function unrelatedTo(id: string): string {
  if (/^[\da-f]{32}$/.test(textFormOf(id))) return randomUUID();
  const digits = randomInt(1e8, 1e9);
  return /^\d/.test(id) ? `${digits}${id}` : `${id.slice(0, 1)}${digits}${id.slice(1)}`;
}

async function isSameText(pair: Pair, finds: Finds): Promise<boolean> {
  const [id, recorded] = pair;
  if (textFormOf(id) !== textFormOf(recorded)) return false;
  // A lookup may accept only two forms of a UUID or a domain, and one letter has only two cases. The secrets then decide.
  const third = withoutPunctuation(id) === withoutPunctuation(recorded) ? undefined : inAnotherCase(pair);
  return third === undefined || finds(third);
}

async function isSameNumber(pair: Pair, finds: Finds): Promise<boolean> {
  const [id, recorded] = pair;
  const numbers = numbersOf(recorded);
  const shared = numbersOf(id).filter((number) => numbers.includes(number));
  for (const number of shared) {
    if (!(await finds(asAnotherNumber(number, pair)))) continue;
    // `1e1` is 10 to one parser and 1 to another. If both are tenants with this secret, it must not join them.
    const others = numbers.filter((other) => other !== number);
    const found = await Promise.all(others.map((other) => finds(asAnotherNumber(other, [recorded]))));
    if (!found.includes(true)) return true;
  }
  return false;
}

const areEqual = (some: readonly string[], others: readonly string[]) =>
  some.every((secret) => others.includes(secret)) && others.every((secret) => some.includes(secret));

/** Many lookups throw for an id that is unknown or malformed. One that is down throws for the tenant's own id too. */
async function lookUpOther(id: string, other: string, lookUp: LookUp): Promise<readonly string[]> {
  const attempt = () => lookUp(other).catch((error) => (isSetupError(error) ? Promise.reject(error) : undefined));
  const found = await attempt();
  if (found) return found;
  await lookUp(id);
  return (await attempt()) ?? [];
}

/** Those of the others that have the same secrets as `id`. */
async function withSameSecrets({ id, secrets, lookUp }: Question, others: readonly string[]): Promise<string[]> {
  const found = await Promise.all(others.map((other) => lookUpOther(id, other, lookUp)));
  if (found.every((theirs) => areEqual(theirs, secrets))) return [...others];
  // The tenant may have been given a new secret, or been removed, since its own lookup.
  const current = await lookUp(id);
  if (current.length === 0) throw new SetupError("tenants.secrets no longer knows a tenant that it knew a moment ago.");
  return others.filter((_, index) => [secrets, current].some((own) => areEqual(found[index] ?? [], own)));
}

/** Returns the first of the recorded ids that is the same tenant. Throws if the lookup fails. */
export async function findSameTenant(question: Question, recorded: readonly string[]): Promise<string | undefined> {
  const finds: Finds = async (other) => (await withSameSecrets(question, [other])).length > 0;
  for (const other of await withSameSecrets(question, recorded)) {
    const pair: Pair = [question.id, other];
    const isSame = (await isSameText(pair, finds)) || (await isSameNumber(pair, finds));
    // A lookup that has one answer for every id says nothing about any of them.
    if (isSame && !(await finds(unrelatedTo(other)))) return other;
  }
  return undefined;
}
