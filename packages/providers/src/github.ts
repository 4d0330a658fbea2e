import { defineProvider, hmac, type Payload } from "@hookwell/core";
import { listEvents } from "./list-events/github.ts";
import { isoSeconds, joinType } from "./spelling.ts";
import { addressesIn, listOf, prefixed } from "./subjects.ts";

/** Read from the body's shape, since the header that names the event is unsigned. */
function described({ action, issue, pull_request: pull, comment }: Payload) {
  if (pull) {
    const status = pull.merged || pull.merged_at ? "merged" : pull.state;
    return { kind: "pull_request", id: pull.id, status, changedAt: pull.updated_at };
  }
  // A comment on a pull request comes with an `issue` that stands in for it, under another id.
  if (!issue || issue.pull_request) return undefined;
  // A transferred issue continues under a new id, and still shows its last state under the old one.
  const isGone = (action === "deleted" && !comment) || action === "transferred";
  const status = isGone ? action : issue.state;
  // Pinning an issue sends it without its state.
  return status ? { kind: "issue", id: issue.id, status, changedAt: issue.updated_at } : undefined;
}

const idsOf = (items: Payload) =>
  listOf(items)
    .map((item) => item.id)
    .sort();

/** Events of different types hold different amounts of the same item, so this takes only the fields that all hold. */
function revisionOf({ action, issue, pull_request: pull, comment, review, changes, label, assignee, before }: Payload) {
  const item = pull ?? issue;
  const { title, body, locked, draft } = item;
  const [labels, assignees] = [idsOf(item.labels), idsOf(item.assignees)];
  const previous: Record<string, unknown> = {};
  // GitHub can leave out the label or the assignee, and the earlier list is then unknown.
  if (label && action === "labeled") previous.labels = labels.filter((id) => id !== label.id);
  if (label && action === "unlabeled") previous.labels = [...labels, label.id].sort();
  if (assignee && action === "assigned") previous.assignees = assignees.filter((id) => id !== assignee.id);
  if (assignee && action === "unassigned") previous.assignees = [...assignees, assignee.id].sort();
  if (action === "synchronize") previous.head = before;
  if (action === "edited" && !comment && !review) {
    for (const field of ["title", "body"]) if (changes?.[field]) previous[field] = changes[field].from;
  }
  const object = { title, body, locked, draft, labels, assignees, milestone: item.milestone?.id, head: item.head?.sha };
  return { object, previous };
}

/** A login is personal and can change, so the id comes first. Both could equal an id from another vendor. */
const namesOf = (user: Payload) =>
  user?.type === "Bot" || user?.type === "Organization"
    ? [undefined]
    : [prefixed("github", user?.id), prefixed("github", user?.login && `@${user.login}`.toLowerCase()), user?.email];

/** The fields that hold users, in the payload itself and in each of its objects. A repository's owner is in every event. */
const USERS = [
  "user",
  "author",
  "creator",
  "assignee",
  "assignees",
  "requested_reviewer",
  "requested_reviewers",
  "member",
  "blocked_user",
  "sponsor",
  "account",
  "actor",
];

function subjectsOf(payload: Payload) {
  const objects = listOf([payload, ...Object.values(payload)]);
  const users = objects.flatMap((object) => USERS.flatMap((field) => listOf(object[field])));
  const commits = listOf([...listOf(payload.commits), ...objects.map((object) => object.head_commit ?? object.commit)]);
  const authors = commits.map((commit) => commit.author);
  return [
    ...[payload.sender, ...users, { login: payload.invitation?.login }].flatMap(namesOf),
    ...addressesIn([payload.pusher, payload.invitation, ...authors].map((person) => person?.email)),
  ];
}

/**
 * GitHub: repository, organization and app webhooks.
 *
 * The key is `X-GitHub-Delivery`. A form's `event.payload` has the fields of its JSON. Times are whole seconds, so an
 * issue that is closed and reopened within one second is a conflict.
 *
 * The subject is the sender, as `github:<id>` and `github:@<login>`, and also authors, assignees, reviewers and
 * members. A repository's owner and someone who is only mentioned in a text are not subjects.
 *
 * Checked against 283 payloads: 273 examples from `octokit/webhooks` and 10 captures from Hookdeck's `webhook-samples`.
 * GitHub's signature example. The tests check the signature with `@octokit/webhooks-methods`.
 *
 * @example
 * github("repo", { secrets: env("GITHUB_SECRET") });
 */
export const github = defineProvider({
  name: "github",
  version: 3,
  signature: hmac({ algorithm: "sha256", encoding: "hex", header: "x-hub-signature-256", prefix: "sha256=" }),
  maxBodyBytes: 25 * 1024 * 1024,
  key: ({ headers }) => headers["x-github-delivery"],
  type: ({ payload, headers }) => joinType(headers["x-github-event"], payload?.action),
  entityKinds: ["issue", "pull_request"],
  entity: ({ payload }) => described(payload ?? {}),
  // Within one second, the event that changed the state wins over events that only mention it.
  rank({ payload }) {
    const { action } = payload;
    if (["merged", "deleted", "transferred"].includes(described(payload)?.status)) return 3;
    return action === "opened" ? 0 : action === "closed" || action === "reopened" ? 2 : 1;
  },
  revision: ({ payload }) => revisionOf(payload),
  subject: ({ payload }) => subjectsOf(payload),
  listEvents,
  sample: {
    payload({ id, type = "issues.opened", now }) {
      const [event = "", ...action] = type.split(".");
      const item = {
        id: 1,
        number: 1,
        title: `Sample ${id}`,
        state: action[0] === "closed" ? "closed" : "open",
        updated_at: isoSeconds(now),
      };
      return {
        action: action.join(".") || undefined,
        ...(event.startsWith("issue") && { issue: item }),
        ...(event.startsWith("pull_request") && { pull_request: item }),
        repository: { id: 1, full_name: "sample/sample" },
        sender: { id: 1, login: "sample" },
      };
    },
    headers: ({ id, type, payload }) => ({
      "x-github-delivery": id,
      "x-github-event": type?.split(".")[0] ?? (payload.pull_request ? "pull_request" : "issues"),
    }),
  },
});
