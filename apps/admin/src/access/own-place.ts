const ROOT = "http://console.invalid/root/";

/** Returns where to go after signing in, relative to the console's root. Anything outside the console becomes the root. */
export function ownPlace(wanted: string): string {
  // Resolved as a browser would resolve it, so that no spelling of ".." or of another host gets through.
  const href = URL.canParse(wanted, ROOT) ? new URL(wanted, ROOT).href : "";
  const place = href.startsWith(ROOT) ? href.slice(ROOT.length) : "";
  return /^(?:\/|sign-(?:in|out)\b)/.test(place) ? "" : place;
}
