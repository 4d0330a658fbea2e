import type { Explanation, Page, RejectionSummary } from "@hookwell/admin";
import type { Command } from "commander";
import { get } from "./admin-api.ts";
import { bulkAction } from "./changes.ts";
import { bulkCommand, type Flags, listCommand, operatorCommand } from "./options.ts";
import { headerSection, pageTable, print, safe, section, toSeconds } from "./print.ts";

const indented = (lines: string[]) => lines.map((line) => safe`  ${line}`);

function describeExplanation(rejection: Explanation): string[] {
  return [
    safe`Rejection ${rejection.id} of ${rejection.source}${rejection.tenant ? `, tenant ${rejection.tenant},` : ""} at ${rejection.receivedAt}: ${rejection.code}`,
    ...section(`Cause (${rejection.cause})`, indented([rejection.explanation])),
    ...section("Remedy", indented([rejection.remedy])),
    ...section("Ruled out", indented(rejection.tried)),
    ...section("Not checked", indented(rejection.unchecked)),
    ...headerSection(rejection.headers),
  ];
}

export function addRejectionCommands(program: Command): void {
  const rejections = program.command("rejections").description("list, explain and retry refused deliveries");

  listCommand(rejections, "list", "list refused deliveries, newest first")
    .option("--source <name>", "those of this source")
    .option("--tenant <id>", "those of this tenant")
    .option("--code <code>", "those with this code, such as signature_mismatch")
    .action(async ({ json, ...query }: Flags) =>
      print(json, await get<Page<RejectionSummary>>("/rejections", query), (page) =>
        pageTable(
          page,
          "No rejection is kept that matches.",
          ["ID", "RECEIVED", "SOURCE", "TENANT", "CODE", "RETRY"],
          (one) => [
            one.id,
            toSeconds(one.receivedAt),
            one.source,
            one.tenant,
            one.code,
            one.retryState ?? (one.retryable ? "possible" : null),
          ],
        ),
      ),
    );

  operatorCommand(rejections, "explain <id>", "try the usual causes of a rejection, and name the one that fits").action(
    async (id: string, { json }: Flags) =>
      print(json, await get<Explanation>(`/rejections/${encodeURIComponent(id)}`), describeExplanation),
  );

  bulkCommand(rejections, "retry", "verify again the deliveries that failed only on their signature")
    .requiredOption("--source <name>", "the source")
    .option("--tenant <id>", "only this tenant's")
    .action(bulkAction("/rejections/retry"));
}
