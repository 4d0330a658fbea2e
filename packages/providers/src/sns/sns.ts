import { defineProvider, parseJson } from "@hookwell/core";
import { addressesIn } from "../subjects.ts";
import { signature } from "./signature.ts";

const SAMPLE_MESSAGE = "A sample message";

const fieldsOf = (message: string) => Object(parseJson(Buffer.from(message)));

const TEST_NAMES = [
  "s3:TestEvent",
  "autoscaling:TEST_NOTIFICATION",
  "AmazonSnsSubscriptionSucceeded",
  "AMAZON_SES_SETUP_NOTIFICATION",
];

/** S3, SES and Auto Scaling each publish a test when you point them at a topic. */
function isTopicTest(message: string): boolean {
  if (message === "Successfully validated SNS topic for Amazon SES event publishing.") return true;
  // Nearly all messages name none, and need no parsing.
  if (!TEST_NAMES.some((name) => message.includes(name))) return false;
  const { Event, notificationType, mail } = fieldsOf(message);
  return [Event, notificationType, mail?.messageId].some((name) => TEST_NAMES.includes(name));
}

/**
 * Amazon SNS. The source's secrets are the ARNs of the topics that it accepts, and it confirms subscriptions to them.
 *
 * The key is `MessageId`, so a message that is published twice is two events. `MessageAttributes` are not signed. SNS
 * does not retry a 401, so use `hookwell rejections retry` after a mistake, which also confirms a refused subscription.
 * Only Amazon SES's messages and inbound SMS have subjects, unless the source has its own `subject`.
 *
 * Two subscriptions get a message under one id. Only certificates from hosts under `amazonaws.com` and
 * `amazonaws.com.cn` are trusted.
 *
 * Checked against Amazon's `sns-validator` package, in both directions, in the tests. The 7 example messages in the SNS
 * Developer Guide, for their certificate URLs, keys and types. Unconfirmed: no message that Amazon signed was tested.
 *
 * @example
 * sns("alerts", { secrets: "arn:aws:sns:eu-west-1:123456789012:alerts" });
 */
export const sns = defineProvider({
  name: "sns",
  version: 3,
  signature,
  // A retry keeps the time when the message was published. Retries last up to an hour, and throttling adds to that.
  toleranceSeconds: 86_400,
  key: ({ payload }) => payload.MessageId,
  type: ({ payload }) => payload.Type,
  mode({ payload: { Message: message } }) {
    if (message === SAMPLE_MESSAGE) return undefined;
    return isTopicTest(message) ? "test" : "live";
  },
  // A message is the publisher's own text, so only those of Amazon's email and SMS services can be read.
  subject({ payload }) {
    const { mail, notificationType, originationNumber, inboundMessageId } = fieldsOf(payload.Message);
    const people = notificationType === "Received" ? (mail?.commonHeaders?.from ?? mail?.source) : mail?.destination;
    // No address is first, where it would be stored readable.
    return [undefined, ...addressesIn(people), inboundMessageId && originationNumber];
  },
  handshake: { post: ({ payload }) => (payload.Type === "SubscriptionConfirmation" ? { status: 200 } : undefined) },
  sample: {
    payload: ({ id, type = "Notification", now }) => ({
      Type: type,
      MessageId: id,
      TopicArn: "arn:aws:sns:us-east-1:123456789012:sample",
      Message: SAMPLE_MESSAGE,
      Timestamp: now.toISOString(),
    }),
    headers: () => ({ "content-type": "text/plain; charset=UTF-8" }),
  },
});
