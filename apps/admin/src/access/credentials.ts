import type { AdminUser } from "@hookwell/core";
import type { Log } from "@hookwell/service";
import type { Problem } from "../console/parts/problem.tsx";
import type { AdminContext } from "../env.ts";
import { type Caller, GuessLimit } from "./guess-limit.ts";

export const NO_TOKEN: Problem = {
  status: 401,
  code: "unauthorized",
  detail: "Send HOOKWELL_ADMIN_TOKEN or your named token as `Authorization: Bearer <token>`, or sign in.",
};
export const WRONG_TOKEN: Problem = {
  ...NO_TOKEN,
  detail: "That is neither this deployment's HOOKWELL_ADMIN_TOKEN nor one of its named tokens.",
};
export const WRONG_LINK: Problem = { ...NO_TOKEN, detail: "That link has expired, or the token has changed since." };

type FindUser = () => AdminUser | undefined;

/** Checks tokens and sign-in links, and limits how many wrong ones a caller may try. */
export class Credentials {
  readonly #byAddress = new GuessLimit();
  readonly #byUser = new GuessLimit();
  readonly #log: Log;

  constructor(log: Log) {
    this.#log = log;
  }

  /** A caller over the limit is refused without a check, or the reply would still tell a right guess from a wrong one. */
  check(c: AdminContext, findUser: FindUser, wrong: Problem): AdminUser | Problem {
    const peer = c.env?.incoming?.socket.remoteAddress ?? "unknown";
    const caller: Caller = { peer, client: c.req.header("x-forwarded-for")?.split(",").at(-1)?.trim() ?? "" };
    const seconds = this.#byAddress.secondsToWait(caller);
    if (seconds > 0) {
      c.header("retry-after", String(seconds));
      return { status: 429, code: "too_many_attempts", detail: `Too many wrong tokens. Try again in ${seconds} s.` };
    }
    const user = findUser();
    if (user) return user;
    this.#byAddress.countWrong(caller);
    this.#log.warn({ peer }, "a wrong admin token was refused");
    return wrong;
  }

  /**
   * For a user whom `authenticate` has recognised. Their Authorization header is often the proxy's own, so a mismatch
   * counts against that user alone. Otherwise it would lock out everyone else behind the proxy.
   */
  checkFor({ name }: AdminUser, findUser: FindUser): AdminUser | undefined {
    const caller: Caller = { peer: name, client: "" };
    if (this.#byUser.secondsToWait(caller) > 0) return undefined;
    const user = findUser();
    if (!user) this.#byUser.countWrong(caller);
    return user;
  }
}
