import { terminalText } from "@hookwell/core";
import { loadProject } from "@hookwell/service";
import type { Command } from "commander";
import { configOption } from "../options.ts";
import { print, printError } from "../print.ts";

export function addAlertCommands(program: Command): void {
  program
    .command("alerts")
    .description("try the config's alerts")
    .command("test")
    .description("send a test alert to each destination")
    .addOption(configOption())
    .option("--json", "print JSON")
    .action(async ({ config, json }: { config?: string; json?: boolean }) => {
      const { sendTestAlert } = await import("@hookwell/alerts");
      const project = await loadProject(config);
      // A destination's URL is a secret, so the config stands for it.
      printError(terminalText(`Destinations: those in ${project.configFile}`));
      const results = await sendTestAlert(project);
      print(json, results, () =>
        results.map(({ destination, failure }) =>
          failure ? `${destination} ${failure}. Check its URL or key.` : `${destination} accepted the test alert.`,
        ),
      );
      if (results.some(({ failure }) => failure)) process.exitCode = 1;
    });
}
