import type { ChosenServers } from "./dev-servers.ts";
import type { Urls } from "./serve-together.ts";

export interface ShownSource {
  name: string;
  /** With `<tenant>` where one belongs. */
  path: string;
  /** Whether its URL ends in a tenant. */
  needsTenant: boolean;
}

export function banner({ ingestUrl, adminUrl }: Urls, sources: ShownSource[], { labels }: ChosenServers): string {
  return [
    ...sources.map((source, index) => [index === 0 ? "Webhooks" : "", `POST ${ingestUrl}${source.path}`]),
    ["Console", adminUrl],
    ["Bull Board", `${adminUrl}/queues`],
    ["Database", labels.database],
    ["Queue", labels.queue],
  ]
    .map(([name = "", value]) => `  ${name.padEnd(12)}${value}`)
    .join("\n");
}

export function welcome({ signInUrl }: Urls, [source]: ShownSource[]): string {
  const send = `npx hookwell send ${source?.name}${source?.needsTenant ? " --tenant <id>" : ""}`;
  return `  ${"Sign in".padEnd(12)}${signInUrl}

Ready. Try \`${send}\` in another terminal. Saving the config reloads it; Ctrl-C stops.
`;
}
