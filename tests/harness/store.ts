import { Keyring } from "@hookwell/db";

/** For a test that calls the store itself, with encryption off. */
export const NO_KEYS = new Keyring(() => []);
