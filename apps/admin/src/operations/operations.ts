import type { AdminUser } from "@hookwell/core";
import type {
  CancelRequest,
  CatchUpRequest,
  Change,
  EntityName,
  EraseRequest,
  EventFilters,
  HandlerRequest,
  Page,
  Paging,
  Preview,
  PreviewName,
  ReplayRequest,
  RetryRequest,
  SavedPreview,
  SeedRequest,
  SourceRequest,
} from "@hookwell/operations";
import type { Export, ImportPreview, ImportQuery, Lines } from "@hookwell/transfer";
import type {
  EntityDetail,
  EntityPage,
  EntityQuery,
  EventDetail,
  EventPage,
  EventQuery,
  Found,
} from "./schemas/events.ts";
import type {
  DeadGroups,
  DeadGroupsQuery,
  Finding,
  HandlerSummary,
  Overview,
  OverviewQuery,
} from "./schemas/overview.ts";
import type { Explanation, RejectionPage, RejectionQuery } from "./schemas/rejections.ts";
import type { TenantDetail, TenantQuery } from "./schemas/tenants.ts";

/** A change to many things. */
export interface BulkChange<Request> {
  /** Counts, and changes nothing. The preview can be confirmed for an hour. */
  preview(request: Request): Promise<Preview>;
  /**
   * Applies what the given preview counted, once, or else counts and applies the request. It waits up to a second. A
   * change that takes longer goes on, and `getChange` shows its progress.
   */
  start(request: (Request & { preview?: string }) | { preview: string }): Promise<Change>;
}

/**
 * Everything that an operator can do. Each method checks its own input, so text may be passed as it was typed, without
 * the empty fields. A problem that the operator can fix is thrown as an OperationError. Lists are sorted newest first.
 */
export interface Operations {
  overview(query?: OverviewQuery): Promise<Overview>;
  /** Whatever has this text as its entity id, subject, event key, event id or tenant id. */
  find(text: string): Promise<Found>;
  listEvents(query?: EventQuery): Promise<EventPage>;
  getEvent(id: string): Promise<EventDetail>;
  /** The whole body, byte for byte. */
  getEventBody(id: string): Promise<Buffer>;
  listEntities(query?: EntityQuery): Promise<EntityPage>;
  getEntity(name: EntityName): Promise<EntityDetail>;
  /** Whether one customer's connection is working. */
  getTenant(query: TenantQuery): Promise<TenantDetail>;

  listHandlers(): Promise<HandlerSummary[]>;
  /** Dead runs by error. It reads many more of them than the overview does. */
  listDeadGroups(query?: DeadGroupsQuery): Promise<DeadGroups>;
  pause(request: HandlerRequest): Promise<Change>;
  resume(request: HandlerRequest): Promise<Change>;
  retire: BulkChange<HandlerRequest>;
  /** Forgets a source that has left the config, and deletes its data. */
  retireSource: BulkChange<SourceRequest>;
  /** For one event's run, give `handler` and `id`. */
  replay: BulkChange<ReplayRequest>;
  cancel: BulkChange<CancelRequest>;
  /** Fetches the events that never arrived from the vendor's list. */
  catchUp: BulkChange<CatchUpRequest>;
  seed: BulkChange<SeedRequest>;
  erase: BulkChange<EraseRequest>;
  reindex: BulkChange<SourceRequest>;
  /** Has a worker ask the vendor's API about one entity now. */
  refreshEntity(name: EntityName): Promise<Change>;

  exportEvents(filters?: EventFilters): Promise<Export>;
  /** Takes the bytes of an export. It ends when they do, so it needs no stored preview. */
  importEvents: {
    preview(query: ImportQuery, lines: Lines): Promise<ImportPreview>;
    start(query: ImportQuery, lines: Lines): Promise<Change>;
  };

  listRejections(query?: RejectionQuery): Promise<RejectionPage>;
  explainRejection(id: string): Promise<Explanation>;
  retryRejections: BulkChange<RetryRequest>;

  /** The audit list. */
  listChanges(query?: Paging): Promise<Page<Change>>;
  getChange(id: string): Promise<Change>;
  /** Continues an interrupted change with what is left of its preview. */
  finishChange(id: string): Promise<Change>;
  getPreview(name: PreviewName): Promise<SavedPreview>;
  doctor(): Promise<Finding[]>;
}

/** What one admin process has for all its users. */
export interface SharedOperations {
  /** The operations as this user may call them, by the rules in access/rules.ts. */
  as(actor: AdminUser): Operations;
  /** Interrupts the changes under way, after their current batch. Call it before closing the database. */
  close(): Promise<void>;
}
