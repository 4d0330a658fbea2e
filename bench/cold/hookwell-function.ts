import { defineConfig, sql } from "hookwell";
import { toden } from "hookwell/providers";
import { createHookwell } from "hookwell/server";
import { SECRET } from "../settings.ts";
import { invoke } from "./invoke.ts";

const kyc = toden("kyc", { secrets: SECRET });
const write = kyc.onEvery("*", {
  name: "write",
  run: ({ event, tx }) => tx.execute(sql`insert into effects (key) values (${event.key})`),
});

await invoke(createHookwell(defineConfig({ sources: [kyc], handlers: [write] })).fetch);
