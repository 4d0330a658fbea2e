import { InvalidArgumentError, Option } from "commander";

function parseUrl(text: string): string {
  const url = /^https?:\/\//i.test(text.trim()) && URL.canParse(text) ? new URL(text) : undefined;
  if (!url) throw new InvalidArgumentError("Give a URL that starts with http:// or https://.");
  if (url.username || url.password) throw new InvalidArgumentError("Put credentials in the source's basicAuth.");
  return text.trim();
}

export const urlOption = (description: string) => new Option("--url <url>", description).argParser(parseUrl);

export const secretOption = () =>
  new Option("--secret <key>", "sign with this, not the source's secret; a private key for a public-key scheme").env(
    "HOOKWELL_SIGNING_SECRET",
  );
