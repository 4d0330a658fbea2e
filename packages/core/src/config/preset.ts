import type { Payload } from "../events/payload.ts";
import type { Entity, LatestEntity, Transaction } from "../handlers/context.ts";
import type { BatchHandlerOptions, HandlerOptions, StuckHandlerOptions } from "../handlers/handler.ts";
import type {
  AnyPattern,
  CheckedPattern,
  EntityKindOf,
  EventsMatching,
  EventsOfKind,
  ObjectOf,
  PayloadOf,
  StatusOf,
} from "./event-types.ts";
import type { Handler, Source } from "./source.ts";

/** An entity whose known statuses an editor suggests, with the type of the vendor's object where the events show one. */
export type TypedEntity<Status extends string, VendorObject = Payload> = Omit<LatestEntity, "object"> & {
  status: Status | null;
  previousStatus: Status | undefined;
} & (unknown extends VendorObject ? { object?: Payload } : { object: VendorObject });

/** A source whose preset was given the vendor's types. A handler's pattern or kind selects the type of its payload. */
export interface TypedSource<Event> extends Omit<Source, "onEvery" | "onLatest" | "onStuck"> {
  /** Runs for batches of the events whose type matches. */
  onEvery<
    Pattern extends AnyPattern<Event>,
    EventPayload = PayloadOf<EventsMatching<Event, Pattern>>,
    Tx = Transaction,
  >(
    pattern: CheckedPattern<Event, Pattern> | readonly CheckedPattern<Event, Pattern>[],
    options: BatchHandlerOptions<EventPayload, Entity | undefined, Tx>,
  ): Handler;
  /**
   * Creates a handler for each event whose type matches: a type, a prefix such as `"message.*"`, or `"*"`.
   *
   * @example
   * mail.onEvery("message.*", { name: "record-mail", run: ({ event, log }) => log.info(event.type) });
   */
  onEvery<
    Pattern extends AnyPattern<Event>,
    EventPayload = PayloadOf<EventsMatching<Event, Pattern>>,
    Tx = Transaction,
  >(
    pattern: CheckedPattern<Event, Pattern> | readonly CheckedPattern<Event, Pattern>[],
    options: HandlerOptions<EventPayload, Entity | undefined, Tx>,
  ): Handler;
  /** Runs for batches of entities' newest states. */
  onLatest<Kind extends EntityKindOf<Event>, EventPayload = PayloadOf<EventsOfKind<Event, Kind>>, Tx = Transaction>(
    entityKind: Kind,
    options: BatchHandlerOptions<
      EventPayload,
      TypedEntity<StatusOf<EventsOfKind<Event, Kind>>, ObjectOf<EventsOfKind<Event, Kind>>>,
      Tx
    >,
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
  onLatest<Kind extends EntityKindOf<Event>, EventPayload = PayloadOf<EventsOfKind<Event, Kind>>, Tx = Transaction>(
    entityKind: Kind,
    options: HandlerOptions<
      EventPayload,
      TypedEntity<StatusOf<EventsOfKind<Event, Kind>>, ObjectOf<EventsOfKind<Event, Kind>>>,
      Tx
    >,
  ): Handler;
  /**
   * Creates a handler that runs once for each stay of an entity in the listed statuses that lasts `afterMs`.
   *
   * @example
   * kyc.onStuck("verification", { name: "remind", statuses: ["in_review"], afterMs: 86_400_000, run });
   */
  onStuck<Kind extends EntityKindOf<Event>, EventPayload = PayloadOf<EventsOfKind<Event, Kind>>, Tx = Transaction>(
    entityKind: Kind,
    options: StuckHandlerOptions<
      EventPayload,
      TypedEntity<StatusOf<EventsOfKind<Event, Kind>>, ObjectOf<EventsOfKind<Event, Kind>>>,
      Tx
    >,
  ): Handler;
}

/**
 * A function from a source's name and options to that source. Its optional type argument is a union of the vendor's
 * events, each with a `type` field. Without the argument, it returns an `Untyped`.
 *
 * @example
 * const billing = stripe<Stripe.Event>("billing", { secrets: env("STRIPE_SECRET") });
 */
export type Preset<Options, Untyped = Source> = <Event = unknown>(
  sourceName: string,
  options: Options,
) => unknown extends Event ? Untyped : TypedSource<Event>;
