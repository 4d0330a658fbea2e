import type { AdminContext } from "../../env.ts";
import { Brand, page } from "../parts/page.tsx";
import type { Problem } from "../parts/problem.tsx";

interface SignInOptions extends Partial<Problem> {
  /** Where to go afterwards. */
  next: string;
  /** Whether any token is configured. */
  byToken: boolean;
  /** Whether the config has `authenticate`. */
  byApp: boolean;
}

const TokenFields = ({ next }: { next: string }) => (
  <>
    <input type="hidden" name="next" value={next} />
    <input type="hidden" name="link" />
    <label>
      Admin token
      <input type="password" name="token" autocomplete="current-password" required autofocus />
    </label>
    <button type="submit" class="primary">
      Sign in
    </button>
    <p class="muted">
      Your own token, or the value of <code>HOOKWELL_ADMIN_TOKEN</code>. <code>hookwell dev</code> prints a link
      instead.
    </p>
  </>
);

/** Shown instead of the requested page. Signing in leads back to that page. */
export const signInPage = (c: AdminContext, { next, byToken, byApp, status, detail }: SignInOptions) =>
  page(
    c,
    { title: "Sign in", status },
    <>
      <Brand />
      <form method="post" action="sign-in" id={byToken ? "sign-in" : undefined} class="panel stack">
        <h1>Sign in</h1>
        {detail && (
          <p class="notice bad" role="alert">
            {detail}
          </p>
        )}
        {byApp && (
          <p>
            Sign in to your organisation's app with an account that may use this console, and then{" "}
            <a href={`./${next}`}>try again</a>.{byToken && " Or use a token."}
          </p>
        )}
        {byToken && <TokenFields next={next} />}
      </form>
    </>,
  );
