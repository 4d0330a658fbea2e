import type {
  CancelRequest,
  Change,
  EraseRequest,
  HandlerRequest,
  Preview,
  ReplayRequest,
  RetryRequest,
  SeedRequest,
} from "./schemas/changes.ts";
import type { Page, Paging } from "./schemas/common.ts";
import type {
  EntityDetail,
  EntityName,
  EntityQuery,
  EntitySummary,
  EventDetail,
  EventQuery,
  EventSummary,
  Found,
} from "./schemas/events.ts";
import type { Finding, HandlerSummary, Overview, OverviewQuery } from "./schemas/overview.ts";
import type { Explanation, RejectionQuery, RejectionSummary } from "./schemas/rejections.ts";

/** A change to many things. */
export interface BulkChange<Request> {
  /** Counts, and changes nothing. */
  preview(request: Request): Promise<Preview>;
  /** Waits up to a second. A change that takes longer goes on, and `getChange` shows its progress. */
  start(request: Request): Promise<Change>;
}

/**
 * All that an operator can do. Each method checks its own input, so text may be passed as it was typed, less the
 * empty fields. What the operator can put right is thrown as an OperationError. Lists go newest first.
 */
export interface Operations {
  overview(query?: OverviewQuery): Promise<Overview>;
  /** Whatever has this text as its entity id, subject, event key or event id. */
  find(text: string): Promise<Found>;
  listEvents(query?: EventQuery): Promise<Page<EventSummary>>;
  getEvent(id: string): Promise<EventDetail>;
  /** The whole body, byte for byte. */
  getEventBody(id: string): Promise<Buffer>;
  listEntities(query?: EntityQuery): Promise<Page<EntitySummary>>;
  getEntity(name: EntityName): Promise<EntityDetail>;

  listHandlers(): Promise<HandlerSummary[]>;
  pause(request: HandlerRequest): Promise<Change>;
  resume(request: HandlerRequest): Promise<Change>;
  retire: BulkChange<HandlerRequest>;
  /** For one event's run, give `handler` and `id`. */
  replay: BulkChange<ReplayRequest>;
  cancel: BulkChange<CancelRequest>;
  seed: BulkChange<SeedRequest>;
  erase: BulkChange<EraseRequest>;

  listRejections(query?: RejectionQuery): Promise<Page<RejectionSummary>>;
  explainRejection(id: string): Promise<Explanation>;
  retryRejections: BulkChange<RetryRequest>;

  /** The audit list. */
  listChanges(query?: Paging): Promise<Page<Change>>;
  getChange(id: string): Promise<Change>;
  doctor(): Promise<Finding[]>;
  /** Interrupts the changes under way, after their current batch. Call it before closing the database. */
  close(): Promise<void>;
}
