import { tryRead } from "@hookwell/core";
import { findConfigFile, loadProject, type Project } from "@hookwell/service";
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

export const tenantOption = () => new Option("--tenant <id>", "send as this tenant, with its URL and secret");

/** Uses the config of a running `hookwell dev` only if no config is named and the folder has none. */
export function loadSigningProject(option: string | undefined, ofDev: string | undefined): Promise<Project> {
  return loadProject(option || process.env.HOOKWELL_CONFIG || tryRead(findConfigFile) || ofDev);
}
