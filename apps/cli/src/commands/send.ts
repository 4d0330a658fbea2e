import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { SetupError, terminalText } from "@hookwell/core";
import { type Command, Option } from "commander";
import { headerOption } from "../header-option.ts";
import { configOption } from "../options.ts";
import { loadSigningProject, secretOption, tenantOption, urlOption } from "../signing-options.ts";

interface SendFlags {
  as?: "body" | "capture";
  config?: string;
  file?: string;
  header?: Record<string, string>;
  id?: string;
  secret?: string;
  tenant?: string;
  type?: string;
  url?: string;
}

const DEFAULT_ORIGIN = "http://127.0.0.1:3000";

function readBody(file: string): Promise<Buffer> {
  if (file === "-") return buffer(process.stdin);
  return readFile(file).catch((error) => {
    throw new SetupError(`${file} cannot be read (${error.code}). Check --file.`);
  });
}

async function send(name: string, { file, id, type, ...flags }: SendFlags, command: Command): Promise<void> {
  if (flags.as && file === undefined) command.error("--as can have no effect without --file.", { exitCode: 2 });
  const local = await import("@hookwell/local");
  const dev = local.findRunningDev();
  const { config, directory } = await loadSigningProject(flags.config, dev?.configFile);
  const declared = local.findSource(config.sources, name);
  const url = local.endpointUrl(flags.url ?? dev?.ingestUrl ?? DEFAULT_ORIGIN, declared, flags.tenant);
  const secrets = await local.findSigningSecret(declared, flags);
  const { source, body, notes } =
    file === undefined
      ? { source: declared, body: undefined, notes: [] }
      : local.readFileToSend(declared, await readBody(file), { as: flags.as, id, type });
  const draft = { id, type, query: url.search, headers: flags.header, body };

  for (const field of ["id", "type"] as const) {
    if (draft[field] === undefined || local.hasEffect(source, draft, field)) continue;
    const isOverridden = local.hasEffect(source, { ...draft, headers: undefined }, field);
    if (isOverridden) command.error(`--${field} can have no effect: --header sets it too.`, { exitCode: 2 });
    const why =
      file === undefined
        ? `the ${source.provider.name} sample has no place for it. Send a body of your own with --file.`
        : `${source.provider.name} takes the ${field} from the body, which is sent unchanged. Edit the file instead.`;
    command.error(`--${field} can have no effect: ${why}`, { exitCode: 2 });
  }

  const signed = local.signDelivery(source, { ...draft, tenant: flags.tenant, secrets }, directory);
  for (const [header, value] of Object.entries(flags.header ?? {})) {
    if (signed.headers[header] === value) continue;
    command.error(`--header ${header} can have no effect: it is set when the request is signed.`, { exitCode: 2 });
  }
  if (file !== undefined) {
    const lines = [...notes, ...local.describeBody(source, { ...signed, query: url.search })];
    for (const line of lines) console.error(terminalText(line));
  }
  // Only the origin, because a path or a query may hold a token.
  console.error(`Receiver: ${url.origin}`);
  const { status, headers, text } = await local.postDelivery(url, signed);
  console.log(terminalText(`${status} ${text}`).trim());
  if (status >= 300 && status < 400 && headers.has("location")) {
    console.error(terminalText(`Not following the redirect to ${headers.get("location")}. Give that URL as --url.`));
  }
  if (status >= 300) process.exitCode = 1;
}

const ABOUT_SEND = `It exits with 1 unless the reply is 2xx, and follows no redirect. A --url with no
path gets the source's path. To send to a server's root, end the URL with "/.".

A capture is a request saved as JSON, with "headers" and "body". The body is text,
an object, or base64 if "isBase64Encoded" is set. A capture is signed again, and
its signatures, credentials and transport headers are left out.`;

export function addSendCommand(program: Command): void {
  program
    .command("send")
    .description("sign and post an event; a sample one by default")
    .argument("<source>", "the source's name in the config")
    .option("--file <file>", "a body to send byte for byte, or a saved request; - for standard input")
    .addOption(new Option("--as <kind>", "what the file holds; detected by default").choices(["body", "capture"]))
    .option("--type <type>", "the event's type")
    .option("--id <id>", "the event's id; a new one by default")
    .addOption(headerOption())
    .addOption(urlOption(`an endpoint, or an origin (default: a running dev, else ${DEFAULT_ORIGIN})`))
    .addOption(tenantOption())
    .addOption(secretOption())
    .addOption(configOption())
    .addHelpText("after", `\n${ABOUT_SEND}`)
    .action(send);
}
