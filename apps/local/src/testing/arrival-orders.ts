import { createHash } from "node:crypto";
import { permutations } from "@hookwell/core";

/** Up to five events (120 orders), every order is tried. For more events, a sample of the orders is tried. */
const MAX_PERMUTED = 5;
const SAMPLED = 120;

function shuffle(items: number[], salt: string): number[] {
  const weighed = items.map((item, place) => ({
    item,
    weight: createHash("sha256").update(`${salt} ${place}`).digest(),
  }));
  return weighed.sort((one, other) => Buffer.compare(one.weight, other.weight)).map(({ item }) => item);
}

/** Arrival orders for `count` events, as their indexes: first as given, then shuffled, then with each sent twice. */
export function arrivalOrders(count: number, seed: number): number[][] {
  const given = Array.from({ length: count }, (_, index) => index);
  const shuffles = (items: number[], length: number) =>
    Array.from({ length }, (_, round) => shuffle(items, `${seed} ${round}`));
  const once = count <= MAX_PERMUTED ? permutations(given) : [given, given.toReversed(), ...shuffles(given, SAMPLED)];
  return [...once, ...shuffles([...given, ...given], 2 * count)];
}
