export const VIOLATIONS = ["lost", "doubled", "wrong", "stuck", "exits", "restarts needed", "untested"] as const;

/**
 * - lost: an acknowledged event or a due effect is missing
 * - doubled: an event or an effect is there twice
 * - wrong: a reply, a body or a state is not what it should be
 * - stuck: work is still pending or running after healing
 * - exits: a process ended unasked, or not with 0 on SIGTERM
 * - restarts needed: after a fault, a process did not resume its work by itself
 * - untested: a kind of fault never landed mid-work, or the key was not rotated under traffic
 */
export type Violation = (typeof VIOLATIONS)[number];

export interface Finding {
  kind: Violation;
  detail: string;
}

export type Report = (kind: Violation, detail: string) => void;
