// A function that drains and returns. It reports what would keep its process alive.
import { sql } from "hookwell";
import { toden } from "hookwell/providers";
import { createHookwell } from "hookwell/server";

const kyc = toden("kyc", { secrets: "kyc-secret" });
const handlers = [kyc.onEvery("ping", { name: "one", run: ({ tx }) => tx.execute(sql`select 1`) })];
const result = await createHookwell({ sources: [kyc], handlers }).drain();
const keepsAlive = process.getActiveResourcesInfo().filter((kind) => /Timeout|TCP/.test(kind));
console.log(JSON.stringify({ msg: "drained", ...result, keepsAlive }));
