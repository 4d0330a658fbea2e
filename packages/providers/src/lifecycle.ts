/** Statuses in the order in which they usually come. Those in an inner list are alternatives, which a tie cannot order. */
export type Lifecycle = readonly (string | readonly string[])[];

/** A rank for equal times: from 1 along the lifecycle, and 0 for a status that it lacks. */
export function stage(lifecycle: Lifecycle | undefined, status: unknown): number {
  return (lifecycle ?? []).findIndex((step) => [step].flat().some((name) => name === status)) + 1;
}

/** A rank for equal times from a type such as `user.created`: creation, then any other change, then deletion. */
export function tier({ type }: { type: string }): number {
  if (/[._](?:create|created|creation)$/i.test(type)) return 0;
  return /[._](?:delete|deleted|deletion|remove)$/i.test(type) ? 2 : 1;
}
