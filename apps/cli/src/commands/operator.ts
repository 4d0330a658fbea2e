import type { Command } from "commander";
import { addChangeCommands } from "../operator/changes.ts";
import { addDoctorCommand } from "../operator/doctor.ts";
import { addEntityCommands } from "../operator/entities.ts";
import { addEventCommands } from "../operator/events.ts";
import { addHandlerCommands } from "../operator/handlers.ts";
import { addOverviewCommand } from "../operator/overview.ts";
import { addRejectionCommands } from "../operator/rejections.ts";
import { addSourceCommands } from "../operator/sources.ts";
import { addTenantCommands } from "../operator/tenants.ts";

/** The commands that call the admin API. */
export function addOperatorCommands(program: Command): void {
  addEventCommands(program);
  addEntityCommands(program);
  addTenantCommands(program);
  addHandlerCommands(program);
  addSourceCommands(program);
  addRejectionCommands(program);
  addChangeCommands(program);
  addOverviewCommand(program);
  addDoctorCommand(program);
}
