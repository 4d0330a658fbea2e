// Stand-ins for Slack's incoming webhooks, PagerDuty's Events API v2 and a user's own endpoint. Each refuses a request
// that breaks the format or the limits in its vendor's documentation.
import { Webhook } from "standardwebhooks";
import { expect, onTestFinished } from "vitest";
import { z } from "zod";
import { startMockServer } from "../harness/mock-server.ts";

export const ROUTING_KEY = "0123456789abcdef0123456789abcdef";
export const WEBHOOK_SECRET = `whsec_${Buffer.from("the secret that signs test alerts").toString("base64")}`;
export const SLACK_PATH = "/services/T000/B000/slack-secret-path";
export const CONSOLE_URL = "https://ops.example.test/hookwell";

const slackText = z.string().min(1).max(3000);
const slackMessage = z.strictObject({
  text: z.string().min(1).max(4000),
  mrkdwn: z.boolean().optional(),
  unfurl_links: z.boolean().optional(),
  blocks: z
    .array(
      z.strictObject({
        type: z.literal("section"),
        text: z.union([
          z.strictObject({ type: z.literal("plain_text"), text: slackText, emoji: z.boolean().optional() }),
          z.strictObject({ type: z.literal("mrkdwn"), text: slackText, verbatim: z.boolean().optional() }),
        ]),
      }),
    )
    .max(50),
});

const incident = { routing_key: z.string().length(32), dedup_key: z.string().min(1).max(255) };
const pagerDutyEvent = z.union([
  z.strictObject({ ...incident, event_action: z.literal("resolve") }),
  z.strictObject({
    ...incident,
    event_action: z.literal("trigger"),
    payload: z.strictObject({
      summary: z.string().min(1).max(1024),
      source: z.string().min(1),
      severity: z.enum(["critical", "error", "warning", "info"]),
      timestamp: z.iso.datetime({ offset: true }).optional(),
      component: z.string().optional(),
      group: z.string().optional(),
      class: z.string().optional(),
      custom_details: z.looseObject({}).optional(),
    }),
    client: z.string().optional(),
    client_url: z.url().optional(),
    links: z.array(z.strictObject({ href: z.url(), text: z.string().optional() })).optional(),
  }),
]);

/** `messages` holds what it accepted. While `trouble` is set, that function answers instead. */
async function startDestination(read, success) {
  const destination = { messages: [], malformed: [], trouble: undefined };
  const server = await startMockServer((request) => {
    if (destination.trouble) return destination.trouble();
    try {
      expect([request.method, request.headers["content-type"]]).toEqual(["POST", "application/json"]);
      destination.messages.push(read(request.body.toString(), request.headers));
      return success;
    } catch (error) {
      destination.malformed.push(error.message);
      return { status: 400, body: "invalid_payload" };
    }
  });
  onTestFinished(() => expect(destination.malformed).toEqual([]));
  return Object.assign(destination, server);
}

/** `options` is the config's `alerts`, with all three. */
export async function startDestinations() {
  const [slack, pagerDuty, webhook] = await Promise.all([
    startDestination((body) => slackMessage.parse(JSON.parse(body)), { status: 200, body: "ok" }),
    startDestination((body) => pagerDutyEvent.parse(JSON.parse(body)), { status: 202, body: '{"status":"success"}' }),
    startDestination((body, headers) => new Webhook(WEBHOOK_SECRET).verify(body, headers), { status: 204 }),
  ]);
  return {
    slack,
    pagerDuty,
    webhook,
    options: {
      slack: slack.url + SLACK_PATH,
      pagerDuty: { routingKey: ROUTING_KEY, url: `${pagerDuty.url}/v2/enqueue` },
      webhook: { url: `${webhook.url}/alerts`, secret: WEBHOOK_SECRET },
      consoleUrl: CONSOLE_URL,
    },
    /** What the endpoint has been told, as in "started dead_runs". */
    told: () => webhook.messages.map(({ type, data }) => `${type.replace("alert.", "")} ${data.code}`),
    counts: () => [slack, pagerDuty, webhook].map(({ messages }) => messages.length),
  };
}
