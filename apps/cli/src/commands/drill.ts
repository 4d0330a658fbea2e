import { terminalText } from "@hookwell/core";
import type { Command } from "commander";
import { configOption } from "../options.ts";
import { loadSigningProject, secretOption, tenantOption, urlOption } from "../signing-options.ts";

const UNSEEN = `A drill sees only replies. Check these inside the receiver:
  - the resend had no second effect, and the refused deliveries had none
  - a 2xx is sent only once the event is stored, and a 5xx when it cannot be
  - an older event that arrives late does not overwrite a newer status
  - signatures are compared in constant time`;

interface DrillFlags {
  config?: string;
  secret?: string;
  tenant?: string;
  url: string;
}

async function runDrill(name: string, flags: DrillFlags): Promise<void> {
  const { drill, endpointUrl, findRunningDev, findSigningSecret, findSource } = await import("@hookwell/local");
  const { config, directory } = await loadSigningProject(flags.config, findRunningDev()?.configFile);
  const source = findSource(config.sources, name);
  const url = endpointUrl(flags.url, source, flags.tenant);
  const secret = await findSigningSecret(source, flags);

  const counts = { pass: 0, FAIL: 0, "n/a": 0, "not run": 0 };
  // Without the query, which may hold a token.
  console.log(`Drilling ${url.origin}${url.pathname} as ${source.provider.name}\n`);
  for await (const step of drill(source, { url, directory, secret, tenant: flags.tenant })) {
    counts[step.verdict]++;
    console.log(`  ${step.verdict.padEnd(9)}${step.name.padEnd(23)}${terminalText(step.note)}`);
    if (step.remedy) console.log(`${" ".repeat(11)}${step.remedy}`);
  }
  const notRun = counts["not run"] > 0 ? `, ${counts["not run"]} not run` : "";
  console.log(`\n${counts.pass} passed, ${counts.FAIL} failed, ${counts["n/a"]} not applicable${notRun}.\n\n${UNSEEN}`);
  if (counts.FAIL > 0) process.exitCode = 1;
}

export function addDrillCommand(program: Command): void {
  program
    .command("drill")
    .description("rehearse the failure cases against any receiver; it is sent real, signed sample events")
    .argument("<source>", "the source's name in the config")
    .addOption(urlOption("the receiver's endpoint, or Hookwell's origin").makeOptionMandatory())
    .addOption(tenantOption())
    .addOption(secretOption())
    .addOption(configOption())
    .addHelpText("after", "\nA refusal is any 4xx reply except 408 and 429. It exits with 1 if a step fails.")
    .action(runDrill);
}
