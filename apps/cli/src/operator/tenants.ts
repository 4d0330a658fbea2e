import type { TenantDetail } from "@hookwell/admin";
import type { Command } from "commander";
import { get } from "./admin-api.ts";
import { describeFindings } from "./doctor.ts";
import { describeHandlers } from "./handlers.ts";
import { type Flags, operatorCommand } from "./options.ts";
import { print, section, table, toSeconds } from "./print.ts";

function describeTenant({ findings, sources, handlers }: TenantDetail): string[] {
  const connections = sources.map(({ name, secrets, lastEvent, backlog, path }) => [
    name,
    secrets,
    lastEvent ? `${toSeconds(lastEvent.receivedAt)} (event ${lastEvent.id})` : "never",
    backlog,
    path,
  ]);
  const rejections = sources.flatMap(({ name, rejections }) =>
    rejections.map(({ code, count, latestId, explanation }) => [
      name,
      code,
      count,
      `as in rejection ${latestId}`,
      explanation,
    ]),
  );
  return [
    ...describeFindings(findings),
    "",
    ...table([["SOURCE", "SECRETS", "LAST EVENT", "TO DISPATCH", "PATH"], ...connections]),
    ...section("Rejections", table(rejections, "  ")),
    "",
    ...describeHandlers(handlers),
  ];
}

export function addTenantCommands(program: Command): void {
  const tenants = program.command("tenants").description("check one customer's connection");

  operatorCommand(tenants, "show <id>", "show a tenant's last event, rejections, backlog and dead runs").action(
    async (id: string, { json }: Flags) => print(json, await get<TenantDetail>("/tenant", { id }), describeTenant),
  );
}
