// Reads one page of a vendor's existing objects, as answers that can be stored.
import {
  type ApiRequest,
  findKeyModeProblem,
  hasTenantSecrets,
  type ListEntities,
  readAnswer,
  type Source,
  serializeAsSpelled,
  timeOfRead,
  vendorTenantOf,
} from "@hookwell/core";
import { readSourceMode } from "@hookwell/db";
import { type AskParts, type FetchedAnswer, startClock } from "@hookwell/refresh";
import { askVendorApi, refuseCircle, VendorApiError } from "@hookwell/service";

export interface Listing {
  source: Source;
  tenant: string | undefined;
  version: string | undefined;
  signal: AbortSignal;
  /** The pages of this kind that were read last. It starts empty, and `listObjects` keeps it. */
  recentCursors: string[];
}

export interface ObjectPage {
  answers: FetchedAnswer[];
  /** The objects in which the source finds no entity, or that are over `maxBodyBytes`. */
  unusable: number;
  /** Undefined after the last page. */
  next: string | undefined;
}

/** Throws a VendorApiError if the page cannot be read. */
export async function listObjects(
  { sql, directory }: AskParts,
  { source, tenant, version, signal, recentCursors }: Listing,
  kind: string,
  cursor: string | undefined,
): Promise<ObjectPage> {
  const list = source.provider.listEntities as ListEntities;
  const mode = await readSourceMode(sql, source);
  const { askedAtUs, nowMs } = await startClock(sql);
  let date: string | undefined;
  const { objects, next, key } = await askVendorApi({ source, list, tenant, directory, signal }, async (api) => {
    const wrongMode = findKeyModeProblem(source, api.key, mode);
    if (wrongMode) throw new VendorApiError(wrongMode);
    async function call(request: ApiRequest) {
      const answer = await api.call(request);
      date = answer.headers.date;
      return answer;
    }
    const page = await list.page({ kind, cursor, version, tenant: vendorTenantOf(source, tenant), key: api.key, call });
    return { objects: [...page.objects], next: page.next || undefined, key: api.key };
  });
  refuseCircle(source, recentCursors, cursor, next);

  const readAtNs = timeOfRead(date, nowMs());
  const usable = objects.flatMap((raw) => {
    const body = serializeAsSpelled(raw);
    const { name, ...facts } = readAnswer(source, raw, body, { tenant, scope: undefined, changedAtNs: readAtNs, key });
    const fits = name && body.length <= source.options.maxBodyBytes;
    return fits ? { name, body, readAtNs, askedAtUs, isListed: true, ...facts } : [];
  });
  // One key may list the objects of all tenants.
  const answers = usable.filter(({ name }) => !tenant || hasTenantSecrets(source) || name.tenant === tenant);
  return { answers, unusable: objects.length - usable.length, next };
}
