import { terminalText } from "@hookwell/core";
import { printError } from "./print.ts";

/** Says which database a command is about to migrate, without the URL's user, password and parameters. */
export async function nameDatabase(url: string): Promise<void> {
  const { database, addresses } = (await import("@hookwell/db")).linkTo(url).url;
  const servers = addresses.map(({ host, port }) => `${host.includes(":") ? `[${host}]` : host}:${port}`);
  printError(terminalText(`Database: ${database} at ${servers.join(", ")}`));
}
