import type { Delivery, HeaderMap, Reply } from "../delivery.ts";
import type { Payload } from "../events/payload.ts";
import type { Revision } from "../events/ties.ts";
import type { Entity, WebhookEvent } from "../handlers/context.ts";
import type { Scheme } from "../signature/scheme.ts";
import type { ListEntities } from "./list-entities.ts";
import type { ListEvents } from "./list-events.ts";
import type { Secret } from "./secret.ts";

/** A verified delivery, or one item of its batch. `payload` is undefined where the body does not parse. */
export interface Content {
  payload: Payload;
  body: Buffer;
  headers: HeaderMap;
}

export interface IdentifiedContent extends Content {
  source: string;
  tenant?: string;
  key: string;
  type: string;
  receivedAt: Date;
}

export type Scalar = string | number | null | undefined;

/** What an event says about the thing that it describes. */
export interface EntityUpdate {
  kind: string;
  id: Scalar;
  /** For an id that is unique only within an account, a mode or a recipient. Each scope has its own entity. */
  scope?: Scalar;
  /**
   * The kinds and ids that this entity had before a correction. It then continues from that state even if the bodies of
   * its events are gone, and no handler is given the same event again.
   */
  formerly?: readonly { kind: string; id: Scalar; scope?: Scalar }[];
  status?: Scalar;
  /**
   * ISO 8601 text, an HTTP date, a Date, or a Unix time: up to 11 digits are seconds, 14 milliseconds, 17 microseconds and
   * 19 nanoseconds. An ambiguous date, such as 01/02/2026, is unreadable.
   */
  changedAt?: Scalar | Date;
  /**
   * Of two events with the same time, the higher rank wins. Without `changedAt`, the highest rank wins, but loses to any
   * event that has a time. `entity.changedAt` is then the event's arrival.
   */
  rank?: number;
  /** Set this if the event holds no state. A worker then asks the vendor's API, and the answer takes part in ordering. */
  fetch?: boolean;
}

/** Whether an event or an API key is for real, or belongs to the vendor's sandbox or to a test. */
export type Mode = "live" | "test";

export interface SampleFacts {
  id: string;
  /** Undefined unless the caller chose one. */
  type: string | undefined;
  now: Date;
}

/** A provider's own source options: each is a flag that is off by default, optional text, or an optional secret. */
export type OptionKinds = Record<string, "flag" | "text" | "secret">;

export type OwnOptions<Kinds extends OptionKinds> = {
  [Name in keyof Kinds]?: Kinds[Name] extends "flag" ? boolean : Kinds[Name] extends "text" ? string : Secret;
};

/**
 * Describes how a vendor signs and formats its webhooks. If one of these functions throws, for example on an unexpected
 * payload, that counts as returning undefined.
 */
export interface Provider<Kinds extends OptionKinds = OptionKinds> {
  name: string;
  /**
   * Raise it whenever a change reads stored events differently, and workers then read them again. Without it, workers
   * look for a change in the text of the provider's functions.
   */
  version?: number;
  options?: Kinds;
  /** A scheme, or a function that chooses one by the source's options. */
  signature: Scheme | ((options: OwnOptions<Kinds>) => Scheme);
  /** Lower-case headers that must equal a secret option, where that option is set. They are never stored. */
  credentials?: Record<string, string>;
  /** Further lower-case headers that can hold a credential. They are never stored. */
  credentialHeaders?: readonly string[];
  /** For a vendor that sends more than 10 MiB. */
  maxBodyBytes?: number;
  /** The default replay window, for a vendor whose retries keep the time of their first signature. */
  toleranceSeconds?: number;
  /**
   * Unwraps a payload that is encoded inside the body. The other functions and handlers get the result as `payload`. With
   * `split`, it is called for the batch and for each item, so return nothing for the one that is not wrapped.
   */
  decode?(content: Content): Payload;
  /** Returns the event's id, which must be the same on a retry. The default is the body's SHA-256. */
  key?(content: Content): Scalar;
  /**
   * The key that the provider gave this event before a correction, if that was another. A retry of an event that was
   * stored under it is then still a duplicate. `delivery` is the whole batch if the event is one of its items.
   *
   * If several events shared that key, the stored body shows which one it was. If the body is gone, all of them count as
   * duplicates. It costs two queries for each shared commit.
   */
  formerKey?(content: Content, delivery: Content): Scalar | readonly Scalar[];
  /** Set this if the key is unsigned and no two events have the same body. The body's digest is then unique too. */
  distinctBodies?: boolean;
  /** The default is `unknown`. */
  type?(content: Content): Scalar;
  /** Tells test events from live ones, for the source's `mode`. An event for which it returns nothing is always handled. */
  mode?(content: Content): Mode | undefined;
  /** The mode of the source's `api`. A live key makes the source live before its first live event. */
  apiMode?(api: { key: string; baseUrl: string | undefined }): Mode | undefined;
  /** The payload's API version. Reads from the API ask for it, and doctor reports an event that arrives in two versions. */
  apiVersion?(content: Content): Scalar;
  /**
   * Returns undefined if the event describes no entity. If it throws, or gives no kind or id, the event is `unordered`.
   */
  entity?(event: IdentifiedContent): EntityUpdate | undefined;
  /** Every kind that `entity` can return, so that a misspelt `onLatest` fails at start-up. */
  entityKinds?: readonly string[];
  /** The vendor's object in a webhook, if that has the same shape as the API's answer. It becomes `entity.object`. */
  object?(content: Content): unknown;
  /** Orders events that have the same time: the higher rank wins. */
  rank?(event: IdentifiedContent): number | undefined;
  /** Lets Hookwell order events with the same time by their content. A tie that this cannot settle is a conflict. */
  revision?(event: IdentifiedContent): Revision | undefined;
  /** Statuses that never replace any other, even from a later event: a captured payment does not become `expired`. */
  provisionalStatuses?: readonly string[];
  /**
   * Returns the id of the person whose data the event contains, or a list of ids, addresses and phone numbers. Erasure
   * finds the event by each. The first of a list is shown, and the others are stored only as hashes.
   */
  subject?(event: IdentifiedContent): Scalar | readonly Scalar[];
  /**
   * Returns the items of a JSON batch, each of which becomes an event. Copy values unchanged: a number may be a
   * placeholder string here, so that its exact spelling is preserved.
   */
  split?(content: Content): readonly unknown[] | undefined;
  /** A reply from any of these functions ends the request, and no event is stored. */
  handshake?: {
    /** Called once the delivery is verified, with the secret that matched and the source's options. */
    post?(content: Content & { secret: string; options: Readonly<Record<string, unknown>> }): Reply | undefined;
    /** A GET has no signature, so this must check a secret option itself. No reply means 401. */
    get?(request: { query: URLSearchParams; secrets: Readonly<Record<string, string | undefined>> }): Reply | undefined;
    /**
     * Answers a vendor's unsigned check that the endpoint exists, such as a HEAD. It is called only for a request that
     * would be refused, so anyone may have sent it: keep it cheap, and put nothing of the request in the reply.
     */
    probe?(request: Delivery): Reply | undefined;
  };
  /** The reply that the vendor requires once its events are committed. */
  reply?(content: Content): Reply | undefined;
  fetchCurrent?: {
    /** The GET that reads the entity, or undefined where the API does not serve it. */
    request(asked: {
      /** The entity's last webhook. If it has had none, the payload is an empty object, and `entity` must be enough. */
      event: WebhookEvent;
      entity: Entity | undefined;
      key: string;
      baseUrl: string | undefined;
      /** The entity's tenant, where one secret signs for all tenants. */
      tenant?: string;
      /** The API version to ask for, if it is not that of `event`. */
      version?: string;
    }):
      | {
          url: string;
          headers: Record<string, string>;
          /** The account on whose behalf the key asks. A 403 then holds up only that account. */
          account?: string;
        }
      | undefined;
    status(raw: Payload): Scalar;
    /** When the object last changed, on the clock of the events' `changedAt`, if the answer says. */
    changedAt?(raw: Payload): Scalar | Date;
    /** When the object was created. With it, an erasure does not keep out the objects that are created later. */
    createdAt?(raw: Payload): Scalar | Date;
    /**
     * The payload of a webhook that would show this answer. The source's `entity`, `subject` and `tenants.from` read it,
     * and a handler finds its fields in `event.payload`. `basis` is the payload of the entity's last webhook, if any.
     * `key` is given only when the answer has just been read.
     */
    asWebhook?(answer: {
      raw: Payload;
      basis: Payload;
      changedAt: string;
      tenant?: string;
      scope?: string;
      key?: string;
    }): Payload;
  };
  /** Lists the vendor's existing objects, for a backfill. */
  listEntities?: ListEntities;
  /** Lists the vendor's past events, for the `catchUp` option. */
  listEvents?: ListEvents;
  /** What `hookwell send`, `hookwell drill` and `signDelivery` send. */
  sample?: {
    format?: "json" | "form";
    payload(facts: SampleFacts): unknown;
    /** The vendor's headers for any payload, apart from signatures. */
    headers?(facts: SampleFacts & { payload: Payload }): Record<string, string>;
  };
}
