/** One parameter of a link to the next page. The link itself is never followed, because it could name any host. */
export function linkParameter(link: string, name: string): string {
  const value = new URLSearchParams(link.slice(link.indexOf("?") + 1)).get(name);
  // Returning nothing would end the pass, and count the pages that were not read as checked.
  if (!value) throw new RangeError(`The link to the next page has no ${name}.`);
  return value;
}

/** The same for the `next` link in a `Link` header, if it has one. */
export function nextInLinkHeader(header: string | undefined, name: string): string | undefined {
  const link = /<([^<>]*)>;\s*rel="next"/.exec(header ?? "")?.[1];
  return link === undefined ? undefined : linkParameter(link, name);
}
