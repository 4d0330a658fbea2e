export const SECRET = "crash-test-secret";
export const LEASE_MS = 1000;

/** What an event asks its handlers to do. Every failure comes after the write, which must then be undone. */
export type Trouble = "none" | "slow-before-write" | "slow-after-write" | "fails-at-first" | "fails-for-good";
