// Judges whether one source accepts a tenant's deliveries. Only deliveries count, because an event from a catch-up or an
// import is stored whatever the secret is.

import {
  consoleLink,
  duration,
  type Finding,
  HOUR_MS,
  hasTenantSecrets,
  isSetupError,
  ok,
  problem,
  type Source,
  warning,
  webhookPath,
} from "@hookwell/core";
import { readSecretMatches } from "@hookwell/db";
import type { Context } from "@hookwell/operations";
import { resolveTenantSecrets } from "@hookwell/service";
import { countTenantRejections, readTenantTraffic } from "../queries/read-tenant.ts";
import { listEvents } from "./events.ts";
import { explainRejection } from "./rejections.ts";
import type { TenantSource } from "./schemas/tenants.ts";

interface Connection {
  source: Source;
  tenant: string;
  summary: TenantSource;
  /** Whether the tenant has a secret for the source, or has sent or stored anything there. */
  isUsed: boolean;
  lookupFailure: string | undefined;
}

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

/** With one secret for all, a refused delivery may be any tenant's, and any tenant's authentic one shows that the secret works. */
async function findRejections({ sql }: Context, source: Source, tenant: string) {
  const isShared = !hasTenantSecrets(source);
  const ofSource = (row: { source: string }) => row.source === source.name;
  const groups = (await countTenantRejections(sql, isShared ? "" : tenant)).filter(ofSource);
  const matches = isShared ? (await readSecretMatches(sql)).filter(ofSource) : [];
  return groups.filter(({ lastAt }) => matches.every(({ matchedAt }) => matchedAt < lastAt));
}

export async function readConnection(parts: Context, source: Source, tenant: string): Promise<Connection> {
  const [{ secrets, failure }, traffic, groups] = await Promise.all([
    countSecrets(source, tenant),
    readTenantTraffic(parts.sql, source.name, tenant),
    findRejections(parts, source, tenant),
  ]);
  const { lastEventId, lastDeliveryAt, backlog, hasEvents } = traffic;
  const explained = groups.map(async ({ code, count, lastAt, latestId }) => {
    const { cause, explanation, remedy } = await explainRejection.call(parts, { id: latestId });
    return { code, count, lastAt: lastAt.toISOString(), latestId, cause, explanation, remedy };
  });
  const summary = {
    name: source.name,
    path: webhookPath(source, tenant),
    secrets,
    rejections: await Promise.all(explained),
    lastEvent: lastEventId ? ((await listEvents.call(parts, { id: lastEventId })).items[0] ?? null) : null,
    lastDeliveryAt: lastDeliveryAt?.toISOString() ?? null,
    backlog,
  };
  const isUsed = hasEvents || (hasTenantSecrets(source) && (secrets !== 0 || groups.length > 0));
  return { source, tenant, summary, isUsed, lookupFailure: failure };
}

function judgeDeliveries({ source, tenant, summary, isUsed }: Connection): Finding {
  const { name, path, secrets, lastDeliveryAt, rejections } = summary;
  if (secrets === 0) {
    const detail = `${name} does not know this tenant, so its deliveries get 404.`;
    const remedy = "Check the id's spelling and letter case, and that tenants.secrets returns a secret for it.";
    const link = consoleLink("rejections", { source: name, tenant });
    return (isUsed ? problem : warning)("connection", detail, remedy, { code: "tenant_unknown", about: name, link });
  }
  const refused = rejections.find(({ lastAt }) => lastAt > (lastDeliveryAt ?? ""));
  if (refused) {
    const shared = hasTenantSecrets(source) ? "" : " All its tenants share one secret.";
    const detail = `${name} refused the last delivery, ${ago(refused.lastAt)}.${shared} ${refused.explanation}`;
    const link = `rejections/${refused.latestId}`;
    // Anyone can send an unsigned request to a shared URL.
    const isOwnTrouble = hasTenantSecrets(source) || refused.code === "signature_mismatch";
    return (isOwnTrouble ? problem : warning)("connection", detail, refused.remedy, {
      code: "rejections",
      about: name,
      link,
    });
  }
  // For as long as doctor reports them.
  if (rejections.some(({ lastAt }) => Date.now() - Date.parse(lastAt) < HOUR_MS)) {
    const detail = `${name} accepted the last delivery, but refused others in the last hour, which are not recovered.`;
    const remedy = `Run \`hookwell rejections retry --source ${name} --tenant '${tenant}'\`.`;
    const link = consoleLink("rejections", { source: name, tenant });
    return warning("connection", detail, remedy, { code: "rejections", about: name, link });
  }
  if (lastDeliveryAt) return ok("connection", `${name} accepted the last delivery ${ago(lastDeliveryAt)}.`);
  const remedy = `Check that the vendor sends to ${path}.`;
  return warning("connection", `${name} has stored no delivery from this tenant.`, remedy, {
    code: "tenant_unseen",
    about: name,
  });
}

export function judgeConnection(connection: Connection): Finding[] {
  const { source, lookupFailure } = connection;
  const remedy = "If it also fails in ingest, deliveries get 503 until it works.";
  const lookup = lookupFailure
    ? [problem("lookup", lookupFailure, remedy, { code: "tenant_lookup_failed", about: source.name })]
    : [];
  return [judgeDeliveries(connection), ...lookup];
}
