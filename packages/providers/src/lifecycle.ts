/** Statuses in the order in which they usually come. Those in an inner list are alternatives, which a tie cannot order. */
export type Lifecycle = readonly (string | readonly string[])[];

/** Returns a rank for equal times: the status's position in the lifecycle, from 1, or 0 if it is not listed. */
export function stage(lifecycle: Lifecycle | undefined, status: unknown): number {
  return (lifecycle ?? []).findIndex((step) => [step].flat().some((name) => name === status)) + 1;
}

/** A rank for equal times from a type such as `user.created`: creation, then any other change, then deletion. */
export function tier({ type }: { type: string }): number {
  if (/[._](?:create|created|creation)$/i.test(type)) return 0;
  return /[._](?:delete|deleted|deletion|remove)$/i.test(type) ? 2 : 1;
}
