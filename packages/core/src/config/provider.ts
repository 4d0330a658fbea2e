import type { HeaderMap, Reply } from "../delivery.ts";
import type { Payload } from "../events/payload.ts";
import type { Entity, WebhookEvent } from "../handlers/context.ts";
import type { Scheme } from "../signature/scheme.ts";
import type { Secret } from "./secret.ts";

/** A verified delivery, or one item of its batch. `payload` is undefined where the body does not parse. */
export interface Content {
  payload: Payload;
  body: Buffer;
  headers: HeaderMap;
}

export interface IdentifiedContent extends Content {
  source: string;
  key: string;
  type: string;
  receivedAt: Date;
}

type Scalar = string | number | null | undefined;

/** What an event says about the thing that it describes. */
export interface EntityUpdate {
  kind: string;
  id: Scalar;
  status?: Scalar;
  /** ISO 8601 text, a Date, or a Unix time in seconds, milliseconds, microseconds or nanoseconds. */
  changedAt: Scalar | Date;
}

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

/** A vendor's wire format. A function that throws, on a payload of another shape, counts as giving no answer. */
export interface Provider<Kinds extends OptionKinds = OptionKinds> {
  name: string;
  options?: Kinds;
  signature: Scheme | ((options: OwnOptions<Kinds>) => Scheme);
  /** Lower-case headers that must equal a secret option, where that option is set. They are never stored. */
  credentials?: Record<string, string>;
  /** For a vendor that sends more than 10 MiB. */
  maxBodyBytes?: number;
  /** The event's id, which a retry must not change. With none, the body's SHA-256. */
  key?(content: Content): Scalar;
  /** Set where the key is unsigned and no two events share a body: the body's digest is then a second unique key. */
  distinctBodies?: boolean;
  type?(content: Content): Scalar;
  entity?(event: IdentifiedContent): EntityUpdate | undefined;
  /** Every kind that `entity` gives, so that a misspelt `onLatest` stops start-up. */
  entityKinds?: readonly string[];
  /** Decides between equal times: the higher wins. */
  rank?(event: IdentifiedContent): number | undefined;
  /** Whose personal data this is. */
  subject?(event: IdentifiedContent): Scalar;
  /** The items of a JSON batch, each of which becomes an event. It should move values and not compute with them. */
  split?(content: Content): readonly unknown[] | undefined;
  /** A reply from either function ends the request, and no event is stored. */
  handshake?: {
    /** Called once the delivery is verified, with the secret that matched and the source's options. */
    post?(content: Content & { secret: string; options: Readonly<Record<string, unknown>> }): Reply | undefined;
    /** A GET has no signature, so this must check a secret option itself. No reply means 401. */
    get?(request: { query: URLSearchParams; secrets: Readonly<Record<string, string | undefined>> }): Reply | undefined;
  };
  /** The reply that the vendor requires once its events are committed. */
  reply?(content: Content): Reply | undefined;
  fetchCurrent?: {
    /** The GET that reads the entity, or undefined where the event names none that the API serves. */
    request(asked: {
      event: WebhookEvent;
      entity: Entity | undefined;
      key: string;
      baseUrl: string | undefined;
    }): { url: string; headers: Record<string, string> } | undefined;
    status(raw: Payload): Scalar;
  };
  /** What `hookwell send`, `hookwell drill` and `signDelivery` send. */
  sample?: {
    format?: "json" | "form";
    payload(facts: SampleFacts): unknown;
    /** The vendor's headers for any payload, apart from signatures. */
    headers?(facts: SampleFacts & { payload: Payload }): Record<string, string>;
  };
}
