import { invalidConfig } from "../setup-error.ts";
import { is } from "./shape.ts";

export interface RetentionOptions {
  /** How long bodies, headers and error messages are kept. 30 by default. */
  bodyDays?: number;
  /** How long a resend is still a duplicate. 90 by default. */
  keyDays?: number;
  /** Whether the body of each entity's latest event outlives `bodyDays`. True by default. */
  keepLatestBody?: boolean;
  /** How long an entity is kept after its latest event arrived. For ever by default. At least `keyDays`. */
  entityDays?: number;
}

export interface Retention extends RetentionOptions {
  bodyDays: number;
  keyDays: number;
}

const daysShape = is.number.refine((days) => days > 0, "must be more than 0").max(36_500);

const fields = {
  bodyDays: daysShape.optional(),
  keyDays: daysShape.optional(),
  keepLatestBody: is.boolean.optional(),
  entityDays: daysShape.optional(),
};

export const sourceRetentionShape = is.object(fields);

export const retentionShape = is.object({
  ...fields,
  bodyDays: daysShape.default(30),
  keyDays: daysShape.default(90),
});

/**
 * The retention that applies to a source: its own settings, and the config's for those that it leaves out.
 *
 * @example
 * const { keyDays } = retentionOf(config, source);
 */
export function retentionOf(
  { retention }: { retention: Retention },
  source: { options: { retention?: RetentionOptions } },
): Retention {
  const own = Object.entries(source.options.retention ?? {}).filter(([, value]) => value !== undefined);
  return { ...retention, ...Object.fromEntries(own) };
}

/** The retention that keeps everything that either of the two keeps. */
export function longestRetention(one: Retention, other: Retention): Retention {
  return {
    bodyDays: Math.max(one.bodyDays, other.bodyDays),
    keyDays: Math.max(one.keyDays, other.keyDays),
    keepLatestBody: one.keepLatestBody !== false || other.keepLatestBody !== false,
    entityDays: one.entityDays && other.entityDays && Math.max(one.entityDays, other.entityDays),
  };
}

/** `owner` is "Config" or names a source. For a source, `hint` says where the settings came from. */
export function checkRetention({ bodyDays, keyDays, entityDays }: Retention, owner: string, hint = ""): void {
  const refuse = (message: string) => invalidConfig(`${owner}: ${message}${hint}`);
  if (keyDays < bodyDays) {
    throw refuse(
      `retention.keyDays (${keyDays}) must be at least retention.bodyDays (${bodyDays}), ` +
        "or a stored event could arrive again as new.",
    );
  }
  if (entityDays !== undefined && entityDays < keyDays) {
    throw refuse(
      `retention.entityDays (${entityDays}) must be at least retention.keyDays (${keyDays}), ` +
        "or a vendor's late retry could bring back an old status.",
    );
  }
}
