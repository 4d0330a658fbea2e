import type { ChosenServers } from "./dev-servers.ts";
import type { Urls } from "./serve-together.ts";

export function banner({ ingestUrl, adminUrl }: Urls, sources: string[], { labels }: ChosenServers): string {
  return [
    ...sources.map((source, index) => [index === 0 ? "Webhooks" : "", `POST ${ingestUrl}/webhooks/${source}`]),
    ["Console", adminUrl],
    ["Bull Board", `${adminUrl}/queues`],
    ["Database", labels.database],
    ["Queue", labels.queue],
  ]
    .map(([name = "", value]) => `  ${name.padEnd(12)}${value}`)
    .join("\n");
}

export function welcome({ signInUrl }: Urls, [source]: string[]): string {
  return `  ${"Sign in".padEnd(12)}${signInUrl}

Ready. Try \`npx hookwell send ${source}\` in another terminal. Saving the config reloads it; Ctrl-C stops.
`;
}
