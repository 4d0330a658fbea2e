// A session is a signed cookie that names a token. It needs no record while it lasts, and it ends with its token.
// Signing out is recorded in Postgres, so that every replica refuses a copy of the cookie.
import { createHash } from "node:crypto";
import type { AdminUser } from "@hookwell/core";
import type * as db from "@hookwell/db";
import { pause } from "@hookwell/service";
import { endSession, hasSessionEnded } from "../queries/sessions.ts";
import { LIFETIME_MS } from "./passes.ts";
import type { Tokens } from "./tokens.ts";

const RETRY_MS = 1000;

export interface Session {
  user: AdminUser;
  csrfToken: string;
  /** Identifies the session in Postgres. */
  digest: string;
}

export interface SessionParts {
  sql: db.Database;
  tokens: Tokens;
  stopping: AbortSignal;
  onError(error: unknown): void;
}

export class Sessions {
  readonly #parts: SessionParts;
  /** Sessions that were signed out here, and that Postgres has not recorded yet. */
  readonly #ending = new Set<string>();

  constructor(parts: SessionParts) {
    this.#parts = parts;
  }

  /** Returns the cookie's value. */
  start({ name }: AdminUser): string {
    const pass = this.#parts.tokens.findByName(name)?.passes.issue("cookie") ?? "";
    return `${pass}~${name}`;
  }

  /** Checks the cookie's signature and expiry. `hasEnded` says whether it was signed out. */
  read(cookie: string | undefined): Session | undefined {
    if (!cookie) return undefined;
    const [pass = "", name = ""] = cookie.split("~");
    const token = this.#parts.tokens.findByName(name);
    if (!token?.passes.isValid("cookie", pass)) return undefined;
    // Only the signed part counts, so that another spelling of the cookie is still the same session.
    const digest = createHash("sha256").update(pass).digest("base64url");
    return { user: token.user, csrfToken: token.passes.csrfToken(pass), digest };
  }

  /** Throws while Postgres cannot be read. */
  async hasEnded({ digest }: Session): Promise<boolean> {
    return this.#ending.has(digest) || hasSessionEnded(this.#parts.sql, digest);
  }

  /** Signs the session out. Returns whether Postgres recorded that. If not, this process keeps retrying. */
  async end({ digest }: Session): Promise<boolean> {
    if (this.#ending.has(digest)) return false;
    this.#ending.add(digest);
    if (await this.#record(digest)) return true;
    void this.#keepRecording(digest);
    return false;
  }

  async #record(digest: string): Promise<boolean> {
    try {
      await endSession(this.#parts.sql, digest, LIFETIME_MS.cookie);
      this.#ending.delete(digest);
      return true;
    } catch (error) {
      this.#parts.onError(error);
      return false;
    }
  }

  async #keepRecording(digest: string): Promise<void> {
    const { stopping } = this.#parts;
    do await pause(RETRY_MS, stopping);
    while (!stopping.aborted && !(await this.#record(digest)));
  }
}
