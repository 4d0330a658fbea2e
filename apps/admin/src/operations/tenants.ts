// Answers "is this customer's connection working?". Hookwell has no table of tenants, so the answer comes from the
// user's own lookup and from the tenant's events, rejections and runs.

import {
  checkHandler,
  checkOptionsOf,
  checkQueue,
  checkRejections,
  checkRunning,
  checkTenantSilence,
  readPipeline,
  runChecks,
} from "@hookwell/checks";
import { warning } from "@hookwell/core";
import * as db from "@hookwell/db";
import { defineOperation, type Parts, section, table, tenantId, toSeconds } from "@hookwell/operations";
import { checkRefresh } from "@hookwell/refresh";
import { z } from "zod";
import { countTenantRejections, readTenantBacklogs } from "../queries/read-tenant.ts";
import { describeFindings, whatNeedsAttention } from "./doctor/diagnose.ts";
import { describeHandlers, summarizeHandlers } from "./handlers.ts";
import type { Finding } from "./schemas/overview.ts";
import { type TenantDetail, tenantDetail } from "./schemas/tenants.ts";
import { judgeConnection, readConnection } from "./tenant-connection.ts";

/** The checks that are made again here, with only the tenant's share. */
const MADE_FOR_THE_TENANT = ["handlers", "refresh", "rejections", "clock"];

/** No tenant's connection works while ingest is stopped, for example, however well its last event went. */
function concernsTenant({ check, code, about }: Finding, sources: readonly string[]): boolean {
  if (code === "not_checked" || code === "encryption_key_missing") return true;
  return !MADE_FOR_THE_TENANT.includes(check) && (about === null || sources.includes(about));
}

/** Whether the tenant has a stored event or a kept rejection. */
export async function isKnownTenant({ sql }: Parts, tenant: string): Promise<boolean> {
  const found = await Promise.all([db.findTenantsWithEvents(sql, [tenant]), countTenantRejections(sql, tenant)]);
  return found.some((rows) => rows.length > 0);
}

function describeTenant({ findings, sources, handlers }: TenantDetail): string[] {
  const connections = sources.map(({ name, secrets, lastEvent, lastDeliveryAt, backlog, path }) => [
    name,
    secrets,
    lastEvent ? `${toSeconds(lastEvent.receivedAt)} (event ${lastEvent.id})` : "never",
    backlog,
    path,
    lastDeliveryAt ? toSeconds(lastDeliveryAt) : "never",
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
    ...table([["SOURCE", "SECRETS", "LAST EVENT", "TO DISPATCH", "PATH", "LAST DELIVERY"], ...connections]),
    ...section("Rejections", table(rejections, "  ")),
    "",
    ...describeHandlers(handlers),
  ];
}

export const getTenant = defineOperation({
  role: "viewer",
  route: "GET /tenant",
  summary: "Whether a tenant's connection is working",
  input: z.strictObject({ id: tenantId }),
  output: tenantDetail,
  command: {
    usage: "tenants show <id>",
    description: "show a tenant's last event, rejections, backlog and dead runs",
    print: describeTenant,
  },

  async run(parts, { id }) {
    const { sql, config, log } = parts;
    const sources = config.sources.filter((source) => source.options.tenants);
    if (sources.length === 0) {
      const finding = warning(
        "config",
        "No source has the tenants option.",
        "Run admin with the same config as ingest.",
        { code: "no_tenants" },
      );
      return { id, findings: [finding], sources: [], handlers: [] };
    }

    const connections = await Promise.all(sources.map((source) => readConnection(parts, source, id)));
    // If the tenant uses no source, each may be the one that it was meant to use.
    const used = connections.some(({ isUsed }) => isUsed) ? connections.filter(({ isUsed }) => isUsed) : connections;
    const names = used.map(({ source }) => source.name);
    const [facts, own, queue] = await Promise.all([
      readPipeline(sql, { ...checkOptionsOf(config), sources: names }),
      readTenantBacklogs(sql, names, id),
      checkQueue(parts.queues),
    ]);
    const handlers = facts.handlers.flatMap((all) => {
      const share = own.find(({ handler }) => handler === all.handler);
      if (!share) return [];
      // Other tenants' failures are not this one's trouble.
      const failing = share.delayed + share.dead > 0 ? all.failing : undefined;
      return { ...all, ...share, failing, tenant: id };
    });
    const undispatched = used.map(({ summary: { name, backlog } }) => ({ source: name, backlog }));
    const refresh = () =>
      checkRefresh(
        sql,
        used.map(({ source }) => source),
        id,
      );
    const silence = async () =>
      (
        await Promise.all(used.map(({ summary }) => checkTenantSilence(sql, summary.name, id, summary.lastDeliveryAt)))
      ).flat();
    // A loss without a tenant may be anyone's.
    const losses = facts.refused
      .filter(({ source }) => names.includes(source))
      .map(({ source, lost }) => ({ source, lost: lost.filter(({ tenant }) => (tenant ?? id) === id) }));
    const further = [
      ...losses.flatMap(checkRejections),
      ...handlers.flatMap((one) => checkHandler(one, facts.workers, checkOptionsOf(config))),
      ...(await runChecks({ refresh, silence }, log)),
      ...[queue, ...(await checkRunning({ sql, config, log, queue, facts }))].filter((one) =>
        concernsTenant(one, names),
      ),
    ];
    return {
      id,
      findings: [...used.flatMap(judgeConnection), ...whatNeedsAttention(further)],
      sources: connections.map(({ summary }) => summary),
      handlers: await summarizeHandlers(parts, { handlers, undispatched, tenant: id }),
    };
  },
});
