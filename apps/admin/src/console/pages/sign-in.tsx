import type { AdminContext } from "../../env.ts";
import { Brand, page } from "../parts/page.tsx";
import type { Problem } from "../parts/problem.tsx";

/** Stands in place of whichever page was asked for, and leads back to it. */
export const signInPage = (c: AdminContext, { next, status, detail }: Partial<Problem> & { next: string }) =>
  page(
    c,
    { title: "Sign in", status },
    <>
      <Brand />
      <form method="post" action="sign-in" id="sign-in" class="panel stack">
        <h1>Sign in</h1>
        {detail && (
          <p class="notice bad" role="alert">
            {detail}
          </p>
        )}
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
          The value of <code>HOOKWELL_ADMIN_TOKEN</code>. <code>hookwell dev</code> prints a link instead.
        </p>
      </form>
    </>,
  );
