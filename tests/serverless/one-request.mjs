// A function whose host kills it as soon as it has replied. It gets its requests on standard input, all at once.
import { readFileSync, writeSync } from "node:fs";
import { Session } from "node:inspector";
import { env } from "hookwell";
import { toden } from "hookwell/providers";
import { createHookwell } from "hookwell/server";

const hookwell = createHookwell({ sources: [toden("kyc", { secrets: env("KYC_SECRET") })] });
const requests = JSON.parse(readFileSync(0, "utf8"));
const replies = await Promise.all(
  requests.map(({ path, ...init }) => hookwell.fetch(new Request(`http://localhost${path}`, init))),
);

// The debugger reports every script that has been loaded, before `post` returns.
const files = [];
const session = new Session();
session.connect();
session.on("Debugger.scriptParsed", ({ params }) => files.push(params.url));
session.post("Debugger.enable");

writeSync(1, `${JSON.stringify({ msg: "replied", statuses: replies.map(({ status }) => status), files })}\n`);
process.kill(process.pid, "SIGKILL");
