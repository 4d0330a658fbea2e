import { createHmac, randomBytes, scryptSync } from "node:crypto";
import { equalInConstantTime } from "@hookwell/core";

const HOUR_MS = 3_600_000;
export const LIFETIME_MS = { cookie: 12 * HOUR_MS, link: 7 * 24 * HOUR_MS };

type Purpose = keyof typeof LIFETIME_MS;

/**
 * What stands in for the token in a browser: an expiry and a random part, signed with a key made from the token. Any
 * replica can check one without Postgres, and a new token ends them all.
 */
export class Passes {
  readonly #key: Buffer;
  readonly #revoked = new Set<string>();

  constructor(token: string) {
    // Slow on purpose: a stolen cookie must not make the token cheap to guess.
    this.#key = scryptSync(token, "hookwell-admin", 32);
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
    return isOurs && Number.parseInt(pass, 10) > nowMs && !this.#revoked.has(pass);
  }

  /** In this process only. Elsewhere a copy of the cookie lasts until it expires. */
  revoke(pass: string): void {
    this.#revoked.add(pass);
    setTimeout(() => this.#revoked.delete(pass), LIFETIME_MS.cookie).unref();
  }

  csrfToken(cookie: string): string {
    return this.#sign("csrf", cookie);
  }
}
