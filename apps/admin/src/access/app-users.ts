// Users whom the config's `authenticate` recognises. That function is the user's own code, so it may hang, throw or
// return anything. None of those admits anyone.

import { createHmac, randomBytes } from "node:crypto";
import { type AdminOptions, type AdminUser, DAY_MS, ROLES, SetupError, storableText } from "@hookwell/core";
import type * as db from "@hookwell/db";
import { settlesWithin } from "@hookwell/service";
import { z } from "zod";
import { shareAdminKey } from "../queries/sessions.ts";

const DEADLINE_MS = 5000;
const MAX_NAME_LENGTH = 200;

const userShape = z.object({ name: z.string().trim().min(1).max(MAX_NAME_LENGTH), role: z.enum(ROLES) });

export class AppUsers {
  readonly #sql: db.Database;
  readonly #authenticate: NonNullable<AdminOptions["authenticate"]>;
  #csrfKey: string | undefined;

  constructor(sql: db.Database, authenticate: NonNullable<AdminOptions["authenticate"]>) {
    this.#sql = sql;
    this.#authenticate = authenticate;
  }

  async recognise({ url, method, headers }: Request): Promise<AdminUser | undefined> {
    // A copy, so that the function can neither use up the body nor change the headers that admin reads next.
    const asking = (async () => this.#authenticate(new Request(url, { method, headers: new Headers(headers) })))();
    if (!(await settlesWithin(DEADLINE_MS, asking))) {
      throw new SetupError(`admin.authenticate did not answer within ${DEADLINE_MS} ms. Check what it waits for.`);
    }
    const answer = await asking;
    if (!answer) return undefined;
    const user = userShape.safeParse(answer).data;
    if (user) return { name: storableText(user.name, MAX_NAME_LENGTH), role: user.role };
    throw new SetupError(
      `admin.authenticate must return undefined, or a name of 1 to ${MAX_NAME_LENGTH} characters and the role "viewer" or "operator".`,
    );
  }

  /**
   * Returns today's CSRF token for the user, and then yesterday's, which an open page may still hold. These users have
   * no session of ours and there may be no token to sign with, so the replicas share a key through Postgres.
   */
  async csrfTokens({ name }: AdminUser, nowMs = Date.now()): Promise<string[]> {
    this.#csrfKey ??= await shareAdminKey(this.#sql, "csrf", randomBytes(32).toString("base64url"));
    const key = this.#csrfKey;
    const today = Math.floor(nowMs / DAY_MS);
    return [today, today - 1].map((day) => createHmac("sha256", key).update(`${day}.${name}`).digest("base64url"));
  }
}
