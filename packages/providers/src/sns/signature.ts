// Amazon SNS signs some fields of its JSON body, and puts the signature and the certificate's URL in that body too.
// This scheme moves them into headers, where `certificate` looks for them.
import { certificate, type Delivery, isRefusal, type Payload, parseJson, type Scheme } from "@hookwell/core";

// A region's exact shape matters. A looser pattern also matches S3 hosts such as sns.s3-us-west-2.amazonaws.com.
const HOST = /sns\.[a-z]{2}(?:-[a-z]+){1,2}-\d{1,2}\.amazonaws\.com(?:\.cn)?/;
const CONFIRM_URL = new RegExp(`^https://${HOST.source}/\\?Action=ConfirmSubscription&`);

const NOTIFICATION_FIELDS = ["Message", "MessageId", "Subject", "Timestamp", "TopicArn", "Type"];
const CONFIRMATION_FIELDS = ["Message", "MessageId", "SubscribeURL", "Timestamp", "Token", "TopicArn", "Type"];

const withHash = (algorithm: "sha1" | "sha256") =>
  certificate({
    algorithm,
    encoding: "base64",
    header: "signature",
    timestamp: { header: "timestamp", format: "iso" },
    urlHeader: "signingcerturl",
    hosts: [HOST],
    path: /\/SimpleNotificationService-\w+\.pem/,
    signedContent: ({ body }) => [body],
    audience: ({ headers }) => headers.topicarn,
  });

/** Version 1 is still the default for a new topic. */
const VERSIONS = new Map([
  ["1", withHash("sha1")],
  ["2", withHash("sha256")],
]);
const version2 = VERSIONS.get("2") as Scheme;

const text = (value: unknown) => (typeof value === "string" ? value : undefined);

/** Undefined if a field is not text. Only Message may have several lines, or text could move between fields. */
function signedText(message: Payload): string | undefined {
  const fields = message.Type === "Notification" ? NOTIFICATION_FIELDS : CONFIRMATION_FIELDS;
  const present = fields.filter((name) => (message[name] ?? undefined) !== undefined);
  const isValid = (name: string) =>
    typeof message[name] === "string" && (name === "Message" || !message[name].includes("\n"));
  return present.every(isValid) ? present.map((name) => `${name}\n${message[name]}\n`).join("") : undefined;
}

const inHeaders = (delivery: Delivery, message: Payload, signed: string): Delivery => ({
  ...delivery,
  body: Buffer.from(signed),
  headers: {
    signature: text(message.Signature),
    signingcerturl: text(message.SigningCertURL),
    timestamp: message.Timestamp ?? undefined,
    topicarn: message.TopicArn,
  },
});

const malformed = (detail: string) => ({ code: "signature_malformed", detail }) as const;

export const signature: Scheme = {
  headers: [],
  fetchesKeys: true,
  importKey: version2.importKey,

  read(delivery) {
    const message = Object(parseJson(delivery.body));
    if (message.Signature === undefined) {
      const detail = "The body has no Signature. Turn off raw message delivery for the subscription.";
      return { code: "signature_missing", detail };
    }
    const scheme = VERSIONS.get(message.SignatureVersion);
    const signed = signedText(message);
    if (!scheme || signed === undefined) return malformed("The body is not an SNS message of SignatureVersion 1 or 2.");
    const offer = scheme.read(inHeaders(delivery, message, signed), undefined);
    // Its own detail would speak of headers.
    if (isRefusal(offer)) return { ...offer, detail: "Signature, SigningCertURL or Timestamp is not as SNS sends it." };
    if (!offer.lookUp || message.Type !== "SubscriptionConfirmation") return offer;

    const confirmUrl = message.SubscribeURL;
    if (!CONFIRM_URL.test(confirmUrl)) return malformed("SubscribeURL is not one of Amazon SNS.");
    return {
      ...offer,
      lookUp(key, options) {
        const lookup = offer.lookUp?.(key, options);
        return lookup && { ...lookup, confirmUrl };
      },
    };
  },

  sign(delivery, signing) {
    // An earlier signature's time is replaced, so that a saved message can be sent again.
    const message = { ...Object(parseJson(delivery.body)), Timestamp: new Date(signing.nowMs).toISOString() };
    const { headers } = version2.sign(inHeaders(delivery, message, signedText(message) ?? ""), signing);
    const added = { SignatureVersion: "2", Signature: headers.signature, SigningCertURL: headers.signingcerturl };
    return { ...delivery, body: Buffer.from(JSON.stringify({ ...message, ...added })) };
  },
};
