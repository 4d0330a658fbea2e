import { randomBytes } from "node:crypto";
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { CONFIG_NAMES } from "@hookwell/service";
import { parse } from "dotenv";

const CONFIG = `import { defineConfig, env } from "hookwell";
import { type FinlightEvent, finlight, type MailLandEvent, mailland, type TodenEvent, toden } from "hookwell/providers";

// Each source is served at POST /webhooks/<name>. Keep those that you use, and put the vendor's secret in .env.
// The type argument lets your editor suggest the vendor's fields and statuses.
const kyc = toden<TodenEvent>("kyc", { secrets: env("TODEN_SECRET") });
const mail = mailland<MailLandEvent>("mail", { secrets: env("MAILLAND_SECRET") });
const news = finlight<FinlightEvent>("news", { secrets: env("FINLIGHT_SECRET") });

export default defineConfig({
  sources: [kyc, mail, news],
  handlers: [
    // Gets each verification's newest status, in whatever order its events arrive.
    kyc.onLatest("verification", {
      name: "update-customer",
      async run({ entity, log }) {
        // Take \`tx\` too, and write to your tables with it: those writes commit exactly once.
        // The webhook can arrive before your app has saved the customer. So insert the row if it is missing, or throw
        // if your update finds none, and Hookwell tries again. For an email, enqueue a task.
        log.info({ verification: entity.id, status: entity.status }, "status received");
      },
    }),
    // Gets every event of these types, in any order. After a failure, it gets the same event again.
    mail.onEvery("message.*", {
      name: "record-mail",
      async run({ event, log }) {
        log.info({ type: event.type }, "mail event received");
      },
    }),
  ],
});
`;

const SECRETS = ["TODEN_SECRET", "MAILLAND_SECRET", "FINLIGHT_SECRET"];
const IGNORED = [".env", ".hookwell", "node_modules"];

const readOrEmpty = (file: string) => (existsSync(file) ? readFileSync(file, "utf8") : "");

/** Appends the lines to the file, and returns a sentence that says what was done. */
function addLines(file: string, lines: string[], what: string, mode?: number): string {
  if (lines.length === 0) return `Kept ${file} as it is.`;
  const before = readOrEmpty(file);
  const end = before.includes("\r\n") ? "\r\n" : "\n";
  appendFileSync(file, (/(^|\n)$/.test(before) ? "" : end) + lines.join(end) + end, { mode });
  return `Added ${what} to ${file}.`;
}

function writeStarter(): string[] {
  const existing = CONFIG_NAMES.find(existsSync);
  if (existing) return [`Kept ${existing} as it is.`];
  writeFileSync("hookwell.config.ts", CONFIG, { flag: "wx" });
  const defined = parse(readOrEmpty(".env"));
  const missing = SECRETS.filter((name) => !(name in defined));
  const lines = missing.map((name) => `${name}=${randomBytes(24).toString("hex")}`);
  return ["Wrote hookwell.config.ts.", addLines(".env", lines, `made-up values of ${missing.join(", ")}`, 0o600)];
}

/** Adds the missing project files to the working directory. Returns one sentence about each file. */
export function initProject(): string[] {
  const ignored = readOrEmpty(".gitignore")
    .split("\n")
    .map((line) => line.trim().replace(/^\/|\/$/g, ""));
  const missing = IGNORED.filter((name) => !ignored.includes(name));
  return [...writeStarter(), addLines(".gitignore", missing, missing.join(", "))];
}
