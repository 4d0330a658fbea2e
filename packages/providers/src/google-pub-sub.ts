import { isUtf8 } from "node:buffer";
import {
  type Content,
  type Delivery,
  defineProvider,
  isRefusal,
  jwt,
  type Payload,
  parseJson,
  type Scheme,
} from "@hookwell/core";

const MESSAGE_ID = "x-goog-pubsub-message-id";
const SUBSCRIPTION = "x-goog-pubsub-subscription-name";
const PUBLISH_TIME = "x-goog-pubsub-publish-time";
const SAMPLE_SUBSCRIPTION = "projects/sample/subscriptions/sample";

/** Pub/Sub has no types, so publishers use an attribute. The first is that of Google's own services. */
const TYPE_ATTRIBUTES = ["eventType", "ce-type", "type"];

/** The body is searched and not parsed, because it can be large and its token is not verified yet. */
const hasMessageId = ({ headers, body }: Delivery) =>
  headers[MESSAGE_ID] !== undefined || (body.includes('"messageId"') && body.includes('"subscription"'));

function signature({ serviceAccount }: { serviceAccount?: string }): Scheme {
  const scheme = jwt({
    header: "authorization",
    prefix: "Bearer ",
    algorithms: ["RS256"],
    keys: "https://www.googleapis.com/oauth2/v3/certs",
    issuer: ["https://accounts.google.com", "accounts.google.com"],
    // Every Google project can get a token for any audience. Only the account shows that the subscription is yours.
    claims: serviceAccount ? { email: serviceAccount, email_verified: true } : {},
    bodyHash: false,
  });
  return {
    ...scheme,
    importKey(secret) {
      const key = scheme.importKey(secret);
      // A source that has only a test key accepts no token from Google.
      if (key.type === "secret" && !serviceAccount) throw new Error("the source must have serviceAccount too");
      return key;
    },
    read(delivery, publicUrl) {
      const offer = scheme.read(delivery, publicUrl);
      if (isRefusal(offer) || !offer.lookUp || hasMessageId(delivery)) return offer;
      // With no id, a second message with the same data would be dropped as a duplicate. Pub/Sub retries a refused one.
      const detail = "The message has no id. Turn on Write metadata for the subscription, or turn off unwrapping.";
      return { code: "signature_malformed", detail };
    },
  };
}

const isEnvelope = (payload: Payload) => Boolean(payload?.message?.messageId && payload.subscription);

function readData(bytes: Buffer) {
  if (bytes.length === 0 || !isUtf8(bytes)) return undefined;
  const json = parseJson(bytes);
  return json === undefined ? bytes.toString() : json;
}

/** Gives a wrapped and an unwrapped delivery one shape, so that the subscription's setting changes no key or handler. */
function decode({ payload, body, headers }: Content): Payload {
  const messageId = headers[MESSAGE_ID];
  // The data of an unwrapped message can be another message's envelope.
  if (isEnvelope(payload) && (messageId ?? payload.message.messageId) === payload.message.messageId) {
    const dataBase64 = payload.message.data ?? "";
    const data = readData(Buffer.from(dataBase64, "base64"));
    return {
      ...payload,
      message: { ...payload.message, attributes: payload.message.attributes ?? {}, data, dataBase64 },
    };
  }
  return {
    message: {
      messageId,
      publishTime: headers[PUBLISH_TIME],
      orderingKey: headers["x-goog-pubsub-ordering-key"],
      // They arrive as headers, with nothing to tell them from other headers.
      attributes: {},
      data: readData(body),
      dataBase64: body.toString("base64"),
    },
    subscription: headers[SUBSCRIPTION],
  };
}

/**
 * A Google Cloud Pub/Sub push subscription with authentication. The source's secret is the subscription's audience.
 *
 * The key is `<subscription>:<messageId>`. The payload is Pub/Sub's envelope with `message.data` decoded. An unwrapped
 * message has its attributes in `event.headers`. In your own `entity`, prefer a time in the data, because a publisher's
 * retry gives an old change a new `publishTime`.
 *
 * Hookwell acknowledges a message once it is stored, so a failing handler never sends it to a dead-letter topic. The
 * source cannot have `basicAuth`, which uses the token's header. A body can have 14 MiB, so raise your proxy's limit.
 *
 * Checked against the verifier of `google-auth-library` 10.9, in the tests. Google's pages on push authentication,
 * payload unwrapping and dead-letter topics. Unconfirmed: no token that Google signed was tested.
 *
 * @example
 * googlePubSub("orders", {
 *   secrets: "https://hooks.example.com/webhooks/orders",
 *   serviceAccount: "push@my-project.iam.gserviceaccount.com",
 * });
 */
export const googlePubSub = defineProvider({
  name: "googlePubSub",
  version: 1,
  options: { serviceAccount: "text" },
  signature,
  // Google uses one token for up to an hour.
  toleranceSeconds: 3600,
  // A message holds up to 10 MB, and base64 adds a third.
  maxBodyBytes: 14 * 1024 * 1024,
  decode,
  // An id is unique only within its topic. A delivery does not name the topic, but a subscription has only one.
  key: ({ payload: { subscription, message } }) => message.messageId && `${subscription}:${message.messageId}`,
  type: ({ payload, headers }) =>
    TYPE_ATTRIBUTES.map((name) => payload.message.attributes[name] ?? headers[name.toLowerCase()]).find(Boolean) ??
    "message",
  sample: {
    payload: ({ id, type, now }) => ({
      message: {
        attributes: { eventType: type },
        data: Buffer.from('{"text":"A sample message"}').toString("base64"),
        messageId: id,
        publishTime: now.toISOString(),
      },
      subscription: SAMPLE_SUBSCRIPTION,
    }),
    // Any other payload is sent as the data of an unwrapped message.
    headers: ({ id, type, now, payload }): Record<string, string> =>
      isEnvelope(payload)
        ? {}
        : {
            [MESSAGE_ID]: id,
            [SUBSCRIPTION]: SAMPLE_SUBSCRIPTION,
            [PUBLISH_TIME]: now.toISOString(),
            ...(type && { eventtype: type }),
          },
  },
});
