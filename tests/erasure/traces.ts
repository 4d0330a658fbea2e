// Looks for a person in everything that Hookwell keeps or shows.
import { backUp } from "../encryption/backup.ts";

/** The forms in which a dump may hold a text. Base64 has three, depending on the offset. */
const spellingsOf = (marker) => [
  marker,
  Buffer.from(marker).toString("hex"),
  ...[0, 1, 2].map((skip) => btoa(marker.slice(skip)).replace(/.{0,4}={0,2}$/, "")).filter(({ length }) => length >= 8),
];

function linesWith(text, markers) {
  const spellings = markers.flatMap(spellingsOf).map((one) => one.toLowerCase());
  return text.split("\n").filter((line) => spellings.some((one) => line.toLowerCase().includes(one)));
}

/** The lines of `pg_dump`, and the values in Redis, that hold one of the markers in any letter case. */
export const tracesInDump = async (stack, markers) => linesWith(await backUp(stack), markers);

/** A search page shows what was typed into it, and the others only lead to changes or narrow a list. */
const NOT_FOLLOWED =
  /^(search|queues|assets|handlers\/(replay|cancel|retire)|rejections\/retry|reindex|catch-up|http|#|\.)/;

/** Follows every link of the console, and returns the addresses of all pages and of those that show a marker. */
export async function crawlConsole(request, markers) {
  const pages = new Set(["", "events", "entities", "rejections", "handlers/dead", "doctor", "audit"]);
  const showing = [];
  for (const path of pages) {
    const reply = await request(`/${path}`);
    const html = await reply.text();
    if (reply.status >= 500) throw new Error(`/${path} answered ${reply.status}.`);
    if (linesWith(html, markers).length > 0) showing.push(path);
    for (const [, href] of html.matchAll(/<a [^>]*href="([^"]+)"/g)) {
      const link = href.replaceAll("&amp;", "&");
      const narrowsList = /^(events|rejections|entities)?\?/.test(link) && !/^\w+\?cursor=\d+$/.test(link);
      if (!NOT_FOLLOWED.test(link) && !narrowsList) pages.add(link);
    }
  }
  return { pages: [...pages], showing };
}
