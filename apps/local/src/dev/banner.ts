import { terminalText } from "@hookwell/core";
import type { FollowTarget } from "@hookwell/transfer";
import type { ChosenServers } from "./dev-servers.ts";
import type { Urls } from "./serve-together.ts";

export interface ShownSource {
  name: string;
  /** With `<tenant>` where one belongs. */
  path: string;
  /** Whether its URL ends in a tenant. */
  needsTenant: boolean;
  /** False if it has only the copies of `--follow`. */
  receives: boolean;
}

function describeTarget({ url, filters }: FollowTarget): string {
  const given = Object.entries(filters).map(([name, value]) => `${name}=${value}`);
  return terminalText([url, ...given].join("  "));
}

export function banner(
  { ingestUrl, adminUrl }: Urls,
  sources: ShownSource[],
  { labels }: ChosenServers,
  followed: FollowTarget | undefined,
): string {
  const endpoint = ({ name, path, receives }: ShownSource) =>
    receives ? `POST ${ingestUrl}${path}` : `${name} takes no deliveries, because its secret is not set`;
  return [
    ...(followed ? [["Following", describeTarget(followed)]] : []),
    ...sources.map((source, index) => [index === 0 ? "Webhooks" : "", endpoint(source)]),
    ["Console", adminUrl],
    ["Bull Board", `${adminUrl}/queues`],
    ["Database", labels.database],
    ["Queue", labels.queue],
  ]
    .map(([name = "", value]) => `  ${name.padEnd(12)}${value}`)
    .join("\n");
}

export function welcome({ signInUrl }: Urls, sources: ShownSource[]): string {
  const source = sources.find(({ receives }) => receives);
  const send = `npx hookwell send ${source?.name}${source?.needsTenant ? " --tenant <id>" : ""}`;
  const suggestion = source ? `Try \`${send}\` in another terminal. ` : "";
  return `  ${"Sign in".padEnd(12)}${signInUrl}

Ready. ${suggestion}Saving the config reloads it; Ctrl-C stops.
`;
}
