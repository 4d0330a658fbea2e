// The `refresh` option: which entities count as stuck, so that the vendor is asked about them.
import { stuckShape } from "./check.ts";
import { is, type Shape } from "./shape.ts";

export interface RefreshRule {
  /** The entity's kind, as in `onLatest`. */
  kind: string;
  /** The statuses that should not last. */
  statuses: readonly string[];
  /**
   * How long an entity may stay in one of them before the vendor is asked. It counts from `changedAt`, or from the
   * event's arrival if that is earlier. Workers search for such entities every quarter of this time, and at least every
   * 5 minutes.
   */
  afterMs: number;
}

export type RefreshOption = RefreshRule | readonly RefreshRule[];

const ruleShape = is.object({ kind: is.text, ...stuckShape });

/** A union of the two forms would report a mistake in a rule only as "invalid input". */
export const refreshShape = (given: unknown): Shape<object> => (Array.isArray(given) ? is.array(ruleShape) : ruleShape);

/** The parts of a source that this file reads. */
interface RefreshedSource {
  provider: { name: string; entityKinds?: readonly string[]; entity?: unknown; fetchCurrent?: unknown };
  options: { refresh?: RefreshOption; api?: unknown; entity?: unknown; tenants?: { api?: unknown } };
}

export const refreshRules = ({ options }: RefreshedSource): RefreshRule[] => [options.refresh ?? []].flat();

/** Says why the `refresh` option could never work. */
export function findRefreshMistake(source: RefreshedSource): string | undefined {
  if (refreshRules(source).length === 0) return undefined;
  const { provider, options } = source;
  if (!provider.fetchCurrent) return `refresh has no use, because ${provider.name} has no fetchCurrent. Remove it`;
  if (!options.api && !options.tenants?.api) {
    return `refresh calls the vendor's API. Add ${options.tenants ? "tenants.api or " : ""}api: { key }`;
  }
  if (!options.entity && !provider.entity) return `refresh needs entities, and ${provider.name} has none. Add entity`;

  const knownKinds = options.entity ? undefined : provider.entityKinds;
  const covered = new Set<string>();
  for (const { kind, statuses } of refreshRules(source)) {
    if (knownKinds && !knownKinds.includes(kind)) {
      return `refresh names the kind "${kind}", but ${provider.name} has only ${knownKinds.join(", ")}`;
    }
    for (const status of new Set(statuses)) {
      const name = `the status "${status}" of ${kind}`;
      if (covered.has(name)) return `refresh has two rules for ${name}. Keep one`;
      covered.add(name);
    }
  }
  return undefined;
}
