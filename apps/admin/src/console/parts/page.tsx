import { type AdminUser, SHARED_TOKEN_NAME } from "@hookwell/core";
import { raw } from "hono/html";
import { type Child, createContext, type PropsWithChildren, useContext } from "hono/jsx";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { AdminContext } from "../../env.ts";
import { placeOf, rootOf } from "../../path-prefix.ts";
import { assetUrl } from "../assets/assets.ts";
import { ClosedPages, IsOperator, Offer } from "./role.tsx";
import { hasTenants, Sources } from "./tenant.tsx";
import { Text } from "./text.tsx";

export const SECTIONS = {
  "": "Overview",
  events: "Events",
  tenants: "Tenants",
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
  /** The id of an element to remove when this form is edited, because it is then out of date. */
  outdates?: string;
}

/** A form that changes something, which a viewer is not shown. Like every link, its action is relative to the root. */
export function Post(props: PropsWithChildren<PostProps>) {
  if (!useContext(IsOperator)) return null;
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

const Masthead = ({
  section,
  query,
  actor,
  canSignOut,
  hasTenants,
  hasQueue,
}: PageOptions & { actor: AdminUser; canSignOut?: boolean; hasTenants: boolean; hasQueue: boolean }) => (
  <header class="masthead">
    <Brand />
    <nav aria-label="Sections">
      {Object.entries(SECTIONS)
        .filter(([path]) => hasTenants || path !== "tenants")
        .map(([path, name]) => (
          <Offer href={path || "./"} aria-current={path === section ? "page" : undefined}>
            {path === "queues" && !hasQueue ? "No queue" : name}
          </Offer>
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
    {actor.name !== SHARED_TOKEN_NAME && (
      <span class="muted" title={actor.name} id="user">
        <Text of={actor.name} max={32} /> ({actor.role})
      </span>
    )}
    {canSignOut && (
      <form method="post" action="sign-out">
        <button type="submit" class="quiet">
          Sign out
        </button>
      </form>
    )}
  </header>
);

export function page(c: AdminContext, options: PageOptions, content: Child): Response | Promise<Response> {
  const csrfToken = c.get("csrfTokens")?.[0] ?? "";
  const sources = c.get("sources") ?? [];
  const actor: AdminUser | undefined = c.get("actor");
  const isOperator = actor?.role === "operator";
  return c.html(
    <CsrfToken.Provider value={csrfToken}>
      {raw("<!doctype html>")}
      <html lang="en">
        <head>
          <meta charset="utf-8" />
          <meta name="viewport" content="width=device-width, initial-scale=1" />
          <meta name="color-scheme" content="light dark" />
          <base href={rootOf(c)} />
          <title>{`${options.title} · Hookwell`}</title>
          <link rel="icon" href={assetUrl("icon.svg")} />
          <link rel="stylesheet" href={assetUrl("console.css")} />
          <script type="module" src={assetUrl("sign-in.js")} />
          <script type="module" src={assetUrl("console.js")} />
        </head>
        <body>
          <ClosedPages.Provider value={isOperator ? [] : c.var.operatorPages}>
            {actor && (
              <>
                <a class="skip" href={`./${placeOf(c)}#main`}>
                  Skip to content
                </a>
                <Masthead
                  {...options}
                  actor={actor}
                  canSignOut={c.get("canSignOut")}
                  hasTenants={hasTenants(sources)}
                  hasQueue={c.var.hasQueue}
                />
              </>
            )}
            <p id="stale" role="status" />
            <main id="main" class={actor ? undefined : "gate"} data-refresh={options.refreshSeconds}>
              <Sources.Provider value={sources}>
                <IsOperator.Provider value={isOperator}>{content}</IsOperator.Provider>
              </Sources.Provider>
            </main>
          </ClosedPages.Provider>
        </body>
      </html>
    </CsrfToken.Provider>,
    options.status ?? 200,
  );
}

export const redirect = (c: AdminContext, place: string) => c.redirect(rootOf(c) + place, 303);
