import { raw } from "hono/html";
import { type Child, createContext, type PropsWithChildren, useContext } from "hono/jsx";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { AdminContext } from "../../env.ts";
import { placeOf, rootOf } from "../../path-prefix.ts";
import { assetUrl } from "../assets/assets.ts";

const SECTIONS = {
  "": "Overview",
  events: "Events",
  handlers: "Handlers",
  rejections: "Rejections",
  erase: "Erase",
  doctor: "Doctor",
  audit: "Audit",
  queues: "Bull Board",
};

export interface PageOptions {
  title: string;
  section?: keyof typeof SECTIONS;
  status?: ContentfulStatusCode;
  /** What the search box holds. */
  query?: string;
  /** How often the page fetches itself again. */
  refreshSeconds?: number;
}

const CsrfToken = createContext("");

interface PostProps {
  action: string;
  fields?: object;
  id?: string;
  class?: string;
  upload?: boolean;
  /** The id of what no longer holds once this form is edited. */
  outdates?: string;
}

/** A form that changes something. Like every link, its action is relative to the console's root. */
export function Post(props: PropsWithChildren<PostProps>) {
  const fields = Object.entries({ csrf: useContext(CsrfToken), ...props.fields });
  return (
    <form
      method="post"
      action={props.action}
      id={props.id}
      class={props.class}
      data-outdates={props.outdates}
      enctype={props.upload ? "multipart/form-data" : undefined}
    >
      {fields.map(([name, value]) => value !== undefined && <input type="hidden" name={name} value={String(value)} />)}
      {props.children}
    </form>
  );
}

export const Brand = () => (
  <a class="brand" href="./">
    <img src={assetUrl("icon.svg")} alt="" width="22" height="22" />
    Hookwell
  </a>
);

const Masthead = ({ section, query, canSignOut }: PageOptions & { canSignOut: boolean }) => (
  <header class="masthead">
    <Brand />
    <nav aria-label="Sections">
      {Object.entries(SECTIONS).map(([path, name]) => (
        <a href={path || "./"} aria-current={path === section ? "page" : undefined}>
          {name}
        </a>
      ))}
    </nav>
    <search>
      <form action="search">
        <input
          type="search"
          name="q"
          id="search"
          value={query}
          dir="auto"
          required
          aria-label="Find an event key, entity id or subject"
          aria-keyshortcuts="/"
          placeholder="Key, entity id or subject"
        />
        <kbd>/</kbd>
      </form>
    </search>
    {canSignOut && (
      <Post action="sign-out">
        <button type="submit" class="quiet">
          Sign out
        </button>
      </Post>
    )}
  </header>
);

export function page(c: AdminContext, options: PageOptions, content: Child): Response | Promise<Response> {
  const csrfToken = c.get("csrfToken") ?? "";
  const isAdmitted = c.get("admitted");
  return c.html(
    <CsrfToken.Provider value={csrfToken}>
      {raw("<!doctype html>")}
      <html lang="en">
        <head>
          <meta charset="utf-8" />
          <meta name="viewport" content="width=device-width, initial-scale=1" />
          <meta name="color-scheme" content="light dark" />
          <base href={rootOf(c.req.raw)} />
          <title>{`${options.title} · Hookwell`}</title>
          <link rel="icon" href={assetUrl("icon.svg")} />
          <link rel="stylesheet" href={assetUrl("console.css")} />
          <script type="module" src={assetUrl("console.js")} />
        </head>
        <body>
          {isAdmitted && (
            <>
              <a class="skip" href={`./${placeOf(c.req.raw)}#main`}>
                Skip to content
              </a>
              <Masthead {...options} canSignOut={csrfToken !== ""} />
            </>
          )}
          <p id="stale" role="status" />
          <main id="main" class={isAdmitted ? undefined : "gate"} data-refresh={options.refreshSeconds}>
            {content}
          </main>
        </body>
      </html>
    </CsrfToken.Provider>,
    options.status ?? 200,
  );
}

export const redirect = (c: AdminContext, place: string) => c.redirect(rootOf(c.req.raw) + place, 303);
