import { distance } from "fastest-levenshtein";

/** Letter case and separators are the easiest parts of a name to misremember, so they do not count. */
const simplify = (name: string) => name.toLowerCase().replace(/[\s._:/-]/g, "");

/** Two edits turn "payed" into "paid". Three would confuse "created" with "updated". */
const allowedEdits = (name: string) => Math.min(2, Math.floor(name.length / 4));

/** The candidate that `name` is most likely a misspelling of, if any. */
export function findSimilarName(name: string, candidates: readonly string[]): string | undefined {
  const wanted = simplify(name);
  return candidates
    .map((candidate) => ({ candidate, edits: distance(wanted, simplify(candidate)) }))
    .filter(({ edits }) => edits <= allowedEdits(wanted))
    .sort((one, other) => one.edits - other.edits)[0]?.candidate;
}

/** Returns "a.*" and "a.b.*" for "a.b.c". */
const prefixPatterns = (type: string) =>
  [...type.matchAll(/[._:/-]/g)].map(({ index }) => `${type.slice(0, index + 1)}*`);

/** A pattern that would match one of `types`, and that `pattern` was probably meant to be. */
export function findSimilarPattern(pattern: string, types: readonly string[]): string | undefined {
  const prefixes = types.flatMap(prefixPatterns);
  if (pattern.endsWith("*")) return findSimilarName(pattern, [...prefixes, ...types.map((type) => `${type}*`)]);
  return findSimilarName(pattern, types) ?? prefixes.find((prefix) => simplify(prefix) === simplify(`${pattern}*`));
}
