// A Slack incoming webhook. All of an alert's text is `plain_text`, in which nothing formats or mentions.
import type { Destination } from "./destination.ts";
import { word } from "./wording.ts";

/** Slack reads mentions and links between angle brackets, and asks for exactly these three to be escaped. */
const escapeText = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

const section = (text: string) => ({
  type: "section",
  text: { type: "plain_text", text: escapeText(text), emoji: false },
});

function linkSection(url: string) {
  const text = `<${escapeText(url.replaceAll("|", "%7C"))}|Open the console>`;
  return { type: "section", text: { type: "mrkdwn", text, verbatim: true } };
}

const MARKS = { started: "🔴", resolved: "✅", test: "🔔" };

export function slack(url: URL, consoleUrl: string | undefined): Destination {
  return {
    name: "slack",
    url,
    // Slack's status for a malformed message. Its other refusals end when someone fixes the channel or the URL.
    finalStatus: 400,
    format(alert) {
      const { title, detail, remedy, url: link } = word(alert, consoleUrl);
      const blocks = [
        section(`${MARKS[alert.type]} ${title}`),
        section(detail),
        ...(remedy ? [section(`What to do: ${remedy}`)] : []),
        ...(link ? [linkSection(link)] : []),
      ];
      // Notifications and screen readers use `text` instead of the blocks.
      const text = escapeText([`Hookwell: ${title}.`, detail, remedy ?? ""].join(" ").trim());
      return { body: JSON.stringify({ text, mrkdwn: false, unfurl_links: false, blocks }) };
    },
  };
}
