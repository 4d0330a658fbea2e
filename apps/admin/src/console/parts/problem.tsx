import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { AdminContext } from "../../env.ts";
import { page } from "./page.tsx";
import { Sentence } from "./text.tsx";

export interface Problem {
  status: ContentfulStatusCode;
  code: string;
  detail: string;
}

export const NOT_FOUND: Problem = { status: 404, code: "not_found", detail: "There is nothing at this address." };

const TITLES: Record<number, string> = { 404: "Not found", 500: "Something went wrong", 503: "Unavailable" };

export const isForApi = (c: AdminContext) => /^(\/queues)?\/api\//.test(c.req.path);
export const wantsPage = (c: AdminContext) => !isForApi(c) && (c.req.header("accept") ?? "").includes("text/html");

/** A page for a browser, and `{ code, detail }` for anything else. */
export function refuse(c: AdminContext, { status, code, detail }: Problem): Response | Promise<Response> {
  if (status === 503) c.header("retry-after", "5");
  if (!wantsPage(c)) return c.json({ code, detail }, status);
  const title = TITLES[status] ?? "That was refused";
  return page(
    c,
    { title, status },
    <div class="empty">
      <h1>{title}</h1>
      <p>
        <Sentence of={detail} />
      </p>
      {status >= 500 ? <a href="doctor">Ask doctor why</a> : <a href="./">Go to the overview</a>}
    </div>,
  );
}
