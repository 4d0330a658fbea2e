// Answers "is this customer's connection working?". Hookwell has no table of tenants, so the answer comes from the
// user's own lookup and from the tenant's events, rejections and runs.

import { checkIngest, checkWorkers } from "@hookwell/checks";
import {
  consoleLink,
  counted,
  duration,
  hasTenantSecrets,
  isSetupError,
  ok,
  problem,
  type Source,
  warning,
  webhookPath,
} from "@hookwell/core";
import * as db from "@hookwell/db";
import { type Context, defineOperation, type Parts, section, table, tenantId, toSeconds } from "@hookwell/operations";
import { resolveTenantSecrets } from "@hookwell/service";
import { z } from "zod";
import {
  countTenantRejections,
  readTenantBacklogs,
  readTenantTraffic,
  type TenantRejections,
} from "../queries/read-tenant.ts";
import { describeFindings } from "./doctor/diagnose.ts";
import { listEvents } from "./events.ts";
import { describeHandlers, readHandlers } from "./handlers.ts";
import { explainRejection } from "./rejections.ts";
import type { Finding, HandlerSummary } from "./schemas/overview.ts";
import { type TenantDetail, type TenantSource, tenantDetail } from "./schemas/tenants.ts";

const SLOW_SECONDS = 60;

const ago = (time: string) => `${duration(Math.max(Date.now() - Date.parse(time), 0) / 1000)} ago`;

async function countSecrets(source: Source, tenant: string): Promise<{ secrets: number | null; failure?: string }> {
  if (!hasTenantSecrets(source)) return { secrets: null };
  try {
    return { secrets: (await resolveTenantSecrets(source, tenant)).length };
  } catch (error) {
    if (!isSetupError(error)) throw error;
    return { secrets: null, failure: error.message };
  }
}

function judgeConnection(
  { name, path, secrets, lastEvent, rejections: [refused] }: TenantSource,
  tenant: string,
): Finding {
  if (secrets === 0) {
    const detail = `${name} does not know this tenant, so its deliveries get 404.`;
    const remedy = "Check the id's spelling and letter case, and that tenants.secrets returns a secret for it.";
    return (lastEvent || refused ? problem : warning)("connection", detail, remedy, {
      code: "tenant_unknown",
      about: name,
      link: consoleLink("rejections", { source: name, tenant }),
    });
  }
  if (refused && refused.lastAt > (lastEvent?.receivedAt ?? "")) {
    const detail = `${name} refused the last delivery, ${ago(refused.lastAt)}. ${refused.explanation}`;
    return problem("connection", detail, refused.remedy, {
      code: "rejections",
      about: name,
      link: `rejections/${refused.latestId}`,
    });
  }
  if (lastEvent) return ok("connection", `${name} accepted the last event ${ago(lastEvent.receivedAt)}.`);
  return warning("connection", `${name} has no event from this tenant.`, `Check that the vendor sends to ${path}.`, {
    code: "tenant_unseen",
    about: name,
  });
}

async function describeSource(parts: Context, source: Source, tenant: string, kept: readonly TenantRejections[]) {
  const { name } = source;
  const explained = kept
    .filter((group) => group.source === name)
    .map(async ({ code, count, lastAt, latestId }) => {
      const { cause, explanation, remedy } = await explainRejection.call(parts, { id: latestId });
      return { code, count, lastAt: lastAt.toISOString(), latestId, cause, explanation, remedy };
    });
  const [{ secrets, failure }, { lastEventId, backlog }, rejections] = await Promise.all([
    countSecrets(source, tenant),
    readTenantTraffic(parts.sql, name, tenant),
    Promise.all(explained),
  ]);
  const lastEvent = lastEventId ? ((await listEvents.call(parts, { id: lastEventId })).items[0] ?? null) : null;
  const summary: TenantSource = { name, path: webhookPath(source, tenant), secrets, lastEvent, backlog, rejections };

  const findings = [judgeConnection(summary, tenant)];
  if (failure)
    findings.push(
      problem("lookup", failure, "If it also fails in ingest, deliveries get 503 until it works.", {
        code: "tenant_lookup_failed",
        about: name,
      }),
    );
  if (backlog > 0) {
    const detail = `${name} has ${counted(backlog, "event")} awaiting dispatch.`;
    findings.push(
      warning("backlog", detail, "If this lasts, run `hookwell doctor`.", {
        code: "dispatch_backlog",
        about: name,
        link: "doctor",
      }),
    );
  }
  return { summary, findings };
}

function judgeHandler({ name, backlog, oldestSeconds, delayed, dead }: HandlerSummary, tenant: string): Finding[] {
  const findings: Finding[] = [];
  if (dead > 0) {
    const remedy = `Fix the cause, then run \`hookwell replay --handler ${name} --tenant '${tenant}' --state dead\`.`;
    findings.push(
      problem("handlers", `${name} has ${counted(dead, "dead run")}.`, remedy, {
        code: "dead_runs",
        about: name,
        link: consoleLink("events", { deadIn: name, tenant }),
      }),
    );
  }
  if (delayed > 0) {
    const detail = `${name} has ${counted(delayed, "run")} waiting for a retry.`;
    findings.push(
      warning("handlers", detail, "Open a pending event to see the error.", {
        code: "handler_retrying",
        about: name,
        link: consoleLink("events", { retryingIn: name, tenant }),
      }),
    );
  }
  if (oldestSeconds > SLOW_SECONDS) {
    const detail = `${name} has ${counted(backlog, "run")} waiting, the oldest for ${duration(oldestSeconds)}.`;
    findings.push(
      warning("handlers", detail, "Run `hookwell doctor`.", { code: "handler_backlog", about: name, link: "doctor" }),
    );
  }
  return findings;
}

/** No tenant's connection works while ingest or every worker is stopped, however well its last event went. */
async function findStoppedProcesses(sql: db.Database, sources: readonly string[]): Promise<Finding[]> {
  const [ingest, workers] = await Promise.all([db.readIngestStatus(sql), db.countLiveWorkers(sql)]);
  const findings = [...checkIngest(ingest, sources), checkWorkers({ workers, undispatched: [] })];
  return findings.filter(({ level }) => level !== "ok");
}

/** Whether the tenant has a stored event or a kept rejection. */
export async function isKnownTenant({ sql }: Parts, tenant: string): Promise<boolean> {
  const found = await Promise.all([db.findTenantsWithEvents(sql, [tenant]), countTenantRejections(sql, tenant)]);
  return found.some((rows) => rows.length > 0);
}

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
    const { sql, config } = parts;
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

    const names = sources.map((source) => source.name);
    const [kept, backlogs, registered, stopped] = await Promise.all([
      countTenantRejections(sql, id),
      readTenantBacklogs(sql, names, id),
      readHandlers(sql),
      findStoppedProcesses(sql, names),
    ]);
    const described = await Promise.all(sources.map((source) => describeSource(parts, source, id, kept)));
    const awaiting = new Map(described.map(({ summary }) => [summary.name, summary.backlog]));
    const handlers = backlogs.flatMap(({ handler, ...counts }) =>
      registered
        .filter(({ name }) => name === handler)
        .map((summary) => ({ ...summary, ...counts, awaitingDispatch: awaiting.get(summary.source) ?? 0 })),
    );
    return {
      id,
      findings: [
        ...described.flatMap((one) => one.findings),
        ...handlers.flatMap((one) => judgeHandler(one, id)),
        ...stopped,
      ],
      sources: described.map((one) => one.summary),
      handlers,
    };
  },
});
