import type { Payload } from "../events/payload.ts";
import type { Entity, LatestEntity, Transaction } from "../handlers/context.ts";
import type { BatchHandlerOptions, HandlerOptions, HandlerSettings, StuckHandlerOptions } from "../handlers/handler.ts";
import type { Task } from "../handlers/task.ts";
import type { Scheme } from "../signature/scheme.ts";
import type { CatchUpOptions } from "./catch-up.ts";
import type { AnyPattern, EntityKindOf } from "./event-types.ts";
import type { IdentifiedContent, Mode, Provider, Scalar } from "./provider.ts";
import type { RefreshOption } from "./refresh.ts";
import type { RetentionOptions } from "./retention.ts";
import type { Secret } from "./secret.ts";
import type { TenantOptions } from "./tenant-options.ts";

export interface SourceOptions {
  /** Every secret that is currently valid. For public-key schemes, the public keys. */
  secrets: Secret | readonly Secret[];
  /** How far a signed time may be in the past or future. 300 by default, or more if the vendor's retries need it. */
  toleranceSeconds?: number;
  /** 10 MiB by default, or more where the vendor sends more. */
  maxBodyBytes?: number;
  /** Required in addition to the signature. */
  basicAuth?: { username: Secret; password: Secret };
  /** The last part of the URL, as in `/webhooks/<path>`. The source's name by default. */
  path?: string;
  /** For schemes that sign the URL: the endpoint's URL as the vendor has it, up to the query. */
  publicUrl?: string;
  /**
   * An event for which this returns `false` is counted, but is not stored and does not use up its key.
   *
   * @example
   * filter: ({ type }) => type !== "email.opened"
   */
  filter?(event: IdentifiedContent & { origin: "delivery" | "catch_up" }): boolean;
  /**
   * Replaces the provider's key, which is `event.key` and is used if this throws or returns nothing. It must return the
   * same for a retry, and differ between a test event and a live one.
   */
  key?(event: Omit<IdentifiedContent, "tenant" | "receivedAt">): Scalar;
  /**
   * An event of the other mode is stored, but changes no entity and runs no handler. The default is `live` once the
   * source has a live API key or has stored a live event, and `both` until then.
   */
  mode?: Mode | "both";
  entity?: Provider["entity"];
  subject?: Provider["subject"];
  /**
   * Lists the vendor's recent events through `api`, and stores those that never arrived.
   *
   * @example
   * catchUp: { types: ["invoice.paid", "customer.subscription.*"] }
   */
  catchUp?: CatchUpOptions;
  /** For reading from the vendor. `version` is the API version of the webhooks: that of the latest one by default. */
  api?: { key: Secret; baseUrl?: string; version?: string };
  /**
   * The kinds whose current objects are kept in the view `hookwell.objects`. When you change this, a worker copies or
   * deletes the objects of stored entities. jsonb cannot hold NUL or half of a surrogate pair, so those become U+FFFD.
   */
  objects?: readonly string[];
  /**
   * Asks the vendor's API about entities that stay in a status for too long, and stores a different answer as an event.
   *
   * @example
   * refresh: { kind: "verification", statuses: ["processing"], afterMs: 15 * 60_000 }
   */
  refresh?: RefreshOption;
  /** Keeps the events and entities of each of your customers apart. */
  tenants?: TenantOptions;
  /** Overrides these settings of the config's `retention` for this source. */
  retention?: RetentionOptions;
}

/** The options of a source whose tenants each have their own secret. */
export interface TenantSourceOptions extends Omit<SourceOptions, "secrets"> {
  secrets?: undefined;
  tenants: TenantOptions & Required<Pick<TenantOptions, "secrets">>;
}

/** One endpoint: a provider, a name and its secrets. An editor suggests the types and kinds of `KnownEvent`. */
export interface Source<KnownEvent = never> {
  name: string;
  provider: Omit<Provider, "signature">;
  scheme: Scheme;
  options: SourceOptions & { secrets: readonly Secret[]; toleranceSeconds: number; maxBodyBytes: number };
  /** The provider's own secret options that were given. */
  secretOptions: Readonly<Record<string, Secret>>;
  /** Runs for batches of the events whose type matches. */
  onEvery<EventPayload = Payload, Tx = Transaction>(
    pattern: AnyPattern<KnownEvent> | readonly AnyPattern<KnownEvent>[],
    options: BatchHandlerOptions<EventPayload, Entity | undefined, Tx>,
  ): Handler;
  /**
   * Creates a handler for each event whose type matches: a type, a prefix such as `"message.*"`, or `"*"`.
   *
   * @example
   * mail.onEvery("message.*", { name: "record-mail", run: ({ event, log }) => log.info(event.type) });
   */
  onEvery<EventPayload = Payload, Tx = Transaction>(
    pattern: AnyPattern<KnownEvent> | readonly AnyPattern<KnownEvent>[],
    options: HandlerOptions<EventPayload, Entity | undefined, Tx>,
  ): Handler;
  /** Runs for batches of entities' newest states. */
  onLatest<EventPayload = Payload, Tx = Transaction>(
    entityKind: EntityKindOf<KnownEvent>,
    options: BatchHandlerOptions<EventPayload, LatestEntity, Tx>,
  ): Handler;
  /**
   * Creates a handler for the newest state of each entity of a kind. An entity has one run at a time, and never gets an
   * older state after a newer one.
   *
   * @example
   * kyc.onLatest("verification", {
   *   name: "update-customer",
   *   run: ({ entity }) => saveStatus(entity.id, entity.status),
   * });
   */
  onLatest<EventPayload = Payload, Tx = Transaction>(
    entityKind: EntityKindOf<KnownEvent>,
    options: HandlerOptions<EventPayload, LatestEntity, Tx>,
  ): Handler;
  /**
   * Creates a handler that runs once for each stay of an entity in the listed statuses that lasts `afterMs`.
   *
   * @example
   * kyc.onStuck("verification", { name: "remind", statuses: ["in_review"], afterMs: 86_400_000, run });
   */
  onStuck<EventPayload = Payload, Tx = Transaction>(
    entityKind: EntityKindOf<KnownEvent>,
    options: StuckHandlerOptions<EventPayload, LatestEntity, Tx>,
  ): Handler;
}

/** What `source.onEvery`, `source.onLatest` and `source.onStuck` return. */
export interface Handler extends HandlerSettings {
  source: Source;
}

/** Anything that has runs. A task has no `source`. */
export type AnyHandler = Handler | Task;

/** The part of the URL that names the source. */
export const pathOf = ({ name, options }: Pick<Source, "name" | "options">): string => options.path ?? name;

/** Where a source's deliveries go. The tenant is part of the path only if each tenant has its own secret. */
export const webhookPath = (source: Source, tenant?: string): string =>
  `/webhooks/${pathOf(source)}${tenant !== undefined && source.options.tenants?.secrets ? `/${tenant}` : ""}`;
