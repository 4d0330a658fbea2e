import { canAsk, hasTenantSecrets, type Source, whyCannotAsk } from "@hookwell/core";
import { listRegisteredHandlers, type Queryable } from "@hookwell/db";
import { OperationError, type Parts, requireSource } from "@hookwell/operations";

export interface BackfillRequest {
  source: string;
  tenant?: string;
  kinds: string[];
  handlers: string[];
}

const refuse = (detail: string) => new OperationError("invalid_request", detail);

export function findSource({ config }: Parts, { source: name, tenant, kinds }: BackfillRequest): Source {
  const source = requireSource(config, name);
  const { provider, options } = source;
  if (!provider.listEntities) throw refuse(`${name} has no backfill, because ${provider.name} has no listEntities.`);
  if (!canAsk(source)) throw refuse(whyCannotAsk(source));
  if (tenant && !options.tenants) throw refuse(`${name} has no tenants. Leave the tenant out.`);
  if (!tenant && (hasTenantSecrets(source) || !options.api)) {
    throw refuse(`Each tenant of ${name} has its own objects. Name one with --tenant.`);
  }
  const listed = provider.listEntities.kinds;
  const unknown = kinds.find((kind) => !listed.includes(kind));
  if (unknown) throw refuse(`${provider.name} cannot list the kind "${unknown}". It lists: ${listed.join(", ")}.`);
  return source;
}

/** Refuses a handler that would get nothing. Returns the `onLatest` handlers of these kinds that were not named. */
export async function checkHandlers(sql: Queryable, source: Source, { kinds, handlers }: BackfillRequest) {
  // A source's own `entity` function may give the objects any kind.
  const fitting = (await listRegisteredHandlers(sql))
    .filter(({ entityKind, timer }) => entityKind && !timer && (source.options.entity || kinds.includes(entityKind)))
    .flatMap((one) => (one.source === source.name ? one.handler : []));
  const unfit = handlers.find((handler) => !fitting.includes(handler));
  if (unfit) {
    const advice = fitting.length > 0 ? `These are: ${fitting.join(", ")}.` : "Start a worker that has it first.";
    throw refuse(`"${unfit}" is not a deployed onLatest handler of ${source.name} for those kinds. ${advice}`);
  }
  return fitting.filter((handler) => !handlers.includes(handler));
}
