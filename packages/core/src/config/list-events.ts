// How a provider lists its vendor's past events. The provider describes requests and reads answers. Hookwell sends the
// requests, and only ever to the API's own host, so that a link in an answer cannot lead the API key elsewhere.
import type { HeaderMap } from "../delivery.ts";
import type { Payload } from "../events/payload.ts";

export interface ApiRequest {
  /** Appended to the API's base URL. It starts with a slash. */
  path: string;
  /** A list repeats its name, and undefined is left out. */
  query?: Record<string, string | number | readonly string[] | undefined>;
  headers: Record<string, string>;
  /** Sent as JSON in a POST. Without it, the request is a GET. */
  body?: object;
}

export interface ApiAnswer {
  json: Payload;
  headers: HeaderMap;
}

/** One event as its delivery would have carried it. The provider's `key`, `type` and `entity` read it in the same way. */
export interface ListedEvent {
  /** When the vendor created or sent it: ISO 8601 text, a Date or a Unix time. */
  at: string | number | Date | undefined;
  /** Undefined where the vendor no longer has it, or where `fetchPayload` gets it. */
  payload?: Payload;
  /** With lower-case names. */
  headers?: HeaderMap;
  /** For a list without payloads. It is called only for a missing event, whose key must then be in `headers`. */
  fetchPayload?(): Promise<Payload>;
  /** With `fetchPayload`: the event's type, if the list shows it. Payloads of unwanted types are then not fetched. */
  type?: string;
}

export interface PageQuery {
  /** Hookwell drops the events outside this period, so an API that cannot filter by time need not. */
  since: Date;
  until: Date;
  /** `next` of the page before. */
  cursor: string | undefined;
  /** From `catchUp.types`: types, or prefixes that end in `*`. Hookwell drops the events of other types. */
  types: readonly string[] | undefined;
  hook: string | undefined;
  /** The tenant that was asked for, where one secret signs for all tenants. */
  tenant: string | undefined;
  key: string;
  /** Returns a successful answer. It waits out short rate limits, and throws on any other failure. */
  call(request: ApiRequest): Promise<ApiAnswer>;
}

export interface EventPage {
  events: readonly ListedEvent[];
  /** The cursor of the next page, or nothing after the last. An empty page may have one. It is stored unencrypted. */
  next?: string | null;
}

/**
 * Gives catch-up to a provider.
 *
 * @example
 * listEvents: {
 *   baseUrl: "https://api.acme.example",
 *   async page({ since, cursor, key, call }) {
 *     const query = { since: since.toISOString(), cursor };
 *     const { json } = await call({ path: "/events", query, headers: { authorization: `Bearer ${key}` } });
 *     return { events: json.events.map((payload) => ({ at: payload.created_at, payload })), next: json.next };
 *   },
 * }
 */
export interface ListEvents {
  /** The API's address, unless the source gives `api.baseUrl`. */
  baseUrl: string | ((key: string) => string);
  /** How far back the vendor keeps its list, if it says. */
  historyDays?: number;
  /** Set where the list covers the whole account and not one endpoint. `catchUp.types` is then required. */
  wholeAccount?: boolean;
  /** Set where the list belongs to one webhook. `catchUp.hook` is then required, and must match. */
  hook?: { pattern: RegExp; example: string };
  /** Set where the list is newest first. Paging then stops once it is past `since`. */
  newestFirst?: boolean;
  /** What to check when the API refuses a request. A sentence. */
  advice?: string;
  /** How long to wait after a refusal whose headers name no wait. A 403 with a wait counts as a rate limit. */
  rateLimitWaitMs?(refusal: { status: number; body: string }): number | undefined;
  /**
   * Set where an endpoint may receive the events of connected accounts in place of those of the key's own account. The
   * key's own events are then stored only once deliveries show that the endpoint receives them.
   */
  accountOf?(payload: Payload): "own" | "connected" | undefined;
  page(query: PageQuery): Promise<EventPage>;
}
