import { createHmac, randomBytes, scryptSync } from "node:crypto";
import { equalInConstantTime, HOUR_MS } from "@hookwell/core";

export const LIFETIME_MS = { cookie: 12 * HOUR_MS, link: 7 * 24 * HOUR_MS };

type Purpose = keyof typeof LIFETIME_MS;

/**
 * A pass replaces the token in a cookie or a sign-in link. It has an expiry time and a random part, and is signed with
 * a key derived from the token. Any replica can check a pass, and changing the token invalidates them all.
 */
export class Passes {
  readonly #key: Buffer;

  /** `name` is that of a named token. Its passes then stop working if the token moves to another name. */
  constructor(token: string, name?: string) {
    // Slow on purpose: a stolen cookie must not make the token cheap to guess.
    this.#key = scryptSync(token, name ? `hookwell-admin.${name}` : "hookwell-admin", 32);
  }

  #sign(purpose: Purpose | "csrf", text: string): string {
    return createHmac("sha256", this.#key).update(`${purpose}.${text}`).digest("base64url");
  }

  issue(purpose: Purpose, nowMs = Date.now()): string {
    const claim = `${nowMs + LIFETIME_MS[purpose]}.${randomBytes(12).toString("base64url")}`;
    return `${claim}.${this.#sign(purpose, claim)}`;
  }

  isValid(purpose: Purpose, pass: string, nowMs = Date.now()): boolean {
    const claim = pass.split(".", 2).join(".");
    const isOurs = equalInConstantTime(pass, `${claim}.${this.#sign(purpose, claim)}`);
    return isOurs && Number.parseInt(pass, 10) > nowMs;
  }

  csrfToken(cookie: string): string {
    return this.#sign("csrf", cookie);
  }
}
