// Leaves out what a viewer could not use. This is only for tidiness: the routes and the operations do the refusing.
import { createContext, type JSX, type PropsWithChildren, useContext } from "hono/jsx";

export const IsOperator = createContext(false);

/** The pages that this user may not open. */
export const ClosedPages = createContext<readonly string[]>([]);

export const mayOpen = (href: string) => !useContext(ClosedPages).includes(href.replace(/[?#].*/s, ""));

/** A link to an action's page, which is left out if this user may not open that page. */
export const Offer = (props: PropsWithChildren<JSX.IntrinsicElements["a"] & { href: string }>) =>
  mayOpen(props.href) ? <a {...props} /> : null;
