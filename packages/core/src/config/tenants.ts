// A tenant is one of the user's customers. One source serves any number of them, and their events and entities are kept
// apart. The tenant is named either by the URL, and then has its own secret, or by the event once it is verified.
import { hash } from "node:crypto";
import { scalarText, tryRead } from "../events/storable.ts";
import { durationShape, functionShape } from "./check.ts";
import type { Content } from "./provider.ts";
import { is } from "./shape.ts";
import type { Source } from "./source.ts";

export const tenantsShape = is.object({
  secrets: functionShape.optional(),
  from: functionShape.optional(),
  api: functionShape.optional(),
  cacheMs: durationShape.optional(),
});

// 255 characters hold any domain name. URL parsers remove a path segment of dots, so that cannot be an id.
const TENANT_ID = /^(?!\.+$)[\w.:@|-]{1,255}$/;

export const TENANT_ID_RULE = 'must be 1 to 255 letters, digits or the characters "_-.:@|", and not only dots';

export const isTenantId = (text: string): boolean => TENANT_ID.test(text);

export const hasTenantSecrets = ({ options }: Source): boolean => options.tenants?.secrets !== undefined;

/** Returns the tenant within which an event's key is unique. It is empty if all tenants share one secret. */
export const keyTenantOf = (source: Source, tenant: string | undefined): string =>
  hasTenantSecrets(source) ? (tenant ?? "") : "";

/** Starts the place of a key that another tenant of `tenants.from` had first. No tenant's id has this character. */
export const OWN_PLACE = "/";
export const ownPlaceOf = (tenant: string): string => OWN_PLACE + tenant;

/** The tenant that `tenants.from` reads in a verified event. */
export function readTenant({ options }: Source, content: Content): string | undefined {
  if (!options.tenants?.from) return undefined;
  const id = scalarText(tryRead(() => options.tenants?.from?.(content)));
  if (id === undefined) return undefined;
  // The event is authentic and must be stored. Leaving its tenant out would mix it with other tenants' events.
  return isTenantId(id) ? id : `sha256:${hash("sha256", id)}`;
}

/** Whether `tenants.from` throws, or returns something that is neither an id nor nothing, such as a promise. */
export function isTenantUnreadable({ options }: Source, content: Content): boolean {
  const from = options.tenants?.from;
  if (!from) return false;
  const given = tryRead(() => from(content) || "");
  return given !== "" && scalarText(given) === undefined;
}

/** The source as one tenant's vendor sees it: with the tenant's id in `publicUrl`. */
export function forTenant(source: Source, tenant: string): Source {
  const { publicUrl } = source.options;
  if (!source.scheme.signsUrl || !publicUrl?.includes("{tenant}")) return source;
  return { ...source, options: { ...source.options, publicUrl: publicUrl.replaceAll("{tenant}", tenant) } };
}

/** Says why the `tenants` option does not fit the source's other options. */
export function findTenantsMistake({
  options: { secrets, tenants, publicUrl, api },
  provider,
}: Source): string | undefined {
  if (tenants?.secrets && tenants.from) {
    return "tenants has both secrets and from. Keep secrets if each tenant has its own, and from if they share one";
  }
  if (tenants && !tenants.secrets && !tenants.from) {
    return "tenants needs secrets, if each tenant has its own, or from, if they share one";
  }
  if (tenants?.secrets && secrets.length > 0) {
    return "secrets cannot go with tenants.secrets, because a shared secret would verify for every tenant. Remove one";
  }
  if (tenants?.secrets && api && !tenants.api) {
    return "api needs tenants.api, because a tenant could otherwise sign an event that reads any object in your account. Return each tenant's own key from it";
  }
  if (tenants?.from && tenants.cacheMs !== undefined) {
    return "tenants.cacheMs has no use without tenants.secrets. Remove it";
  }
  if (tenants?.api && !provider.fetchCurrent && !provider.listEvents) {
    return `tenants.api has no use, because ${provider.name} has no fetchCurrent. Remove it`;
  }
  if (!tenants?.secrets && publicUrl?.includes("{tenant}")) {
    return "publicUrl contains {tenant}, but only a source with tenants.secrets has a tenant in its URL. Remove it";
  }
  return undefined;
}
