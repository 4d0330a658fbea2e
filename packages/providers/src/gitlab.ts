import { createSecretKey } from "node:crypto";
import { bySecret, defineProvider, equalInConstantTime, type Payload, type Scheme } from "@hookwell/core";
import { listEvents } from "./list-events/gitlab.ts";
import { isoSeconds, joinType, splitType } from "./spelling.ts";
import { messageId, standardHmac } from "./standard-webhooks.ts";
import { addressesIn, listOf, prefixed } from "./subjects.ts";

const TOKEN = "x-gitlab-token";
const KINDS = ["issue", "merge_request"];
/** These describe the event and not the item, so they differ between events about one state. */
const EVENT_FIELDS = ["action", "actioned_at", "oldrev", "system", "system_action"];

/** The older secret token, which is sent as it is and signs nothing. */
const token: Scheme = {
  headers: [TOKEN],
  importKey: (secret) => createSecretKey(Buffer.from(secret)),
  read({ headers }) {
    const given = headers[TOKEN];
    if (given === undefined) {
      return { code: "signature_missing", detail: `The webhook-signature and ${TOKEN} headers are both missing.` };
    }
    return {
      matches: (key) => equalInConstantTime(Buffer.from(given, "latin1"), key.export()),
      // The token is never stored, so this rejection could not be verified again.
      mismatch: { code: "credentials_invalid", detail: `The ${TOKEN} header is wrong.` },
    };
  },
  sign: (delivery, { secrets: [secret = ""] }) => ({
    ...delivery,
    headers: { ...delivery.headers, [TOKEN]: Buffer.from(secret).toString("latin1") },
  }),
};

function subjectsOf(payload: Payload) {
  // Pushes and system hooks have the user's fields at the top.
  const actor = payload.user ?? {
    id: payload.user_id,
    username: payload.user_username ?? payload.username,
    email: payload.user_email ?? payload.email ?? payload.owner_email,
  };
  const items = listOf([payload.object_attributes, payload.issue, payload.merge_request, payload.snippet]);
  const commits = listOf([payload.commit, ...listOf(payload.commits), ...items.map((item) => item.last_commit)]);
  const users = [
    actor,
    { username: payload.old_username },
    ...[payload.assignees, payload.reviewers].flatMap(listOf),
    ...items.flatMap((item) => [{ id: item.author_id }, { id: item.assignee_id }]),
    ...commits.map((commit) => ({ email: commit.author?.email ?? commit.author_email })),
  ];
  // Ids and usernames could equal an id from another vendor. A private address is sent as `[REDACTED]`.
  return users.flatMap(({ id, username, email }) => [
    prefixed("gitlab", id),
    prefixed("gitlab", username && `@${username}`.toLowerCase()),
    ...addressesIn(email),
  ]);
}

/**
 * GitLab. A secret that starts with `whsec_` is a signing token, and any other is a secret token.
 *
 * The key is `webhook-id`, or else `Idempotency-Key`. GitLab pauses a webhook after four failures in a row. The subject
 * is the user, as `gitlab:<id>`, `gitlab:@<username>` and their address, and also authors, assignees and reviewers.
 *
 * Checked against 46 payloads: 39 from the tests of `go-playground/webhooks` and 7 captures from Hookdeck's
 * `webhook-samples`. The tests check the signature with `standardwebhooks`.
 *
 * @example
 * gitlab("repo", { secrets: env("GITLAB_TOKEN") });
 */
export const gitlab = defineProvider({
  name: "gitlab",
  version: 3,
  options: { secretToken: "secret" },
  credentials: { [TOKEN]: "secretToken" },
  signature: bySecret(token, [{ secret: /^whsec_/, scheme: standardHmac("webhook") }]),
  maxBodyBytes: 25 * 1024 * 1024,
  // Never X-Gitlab-Event-UUID, which chained events share.
  key: ({ headers }) => messageId("webhook", headers) ?? headers["idempotency-key"],
  type: ({ payload, headers }) =>
    joinType(payload?.object_kind ?? payload?.event_name, payload?.object_attributes?.action) ??
    headers["x-gitlab-event"],
  entityKinds: KINDS,
  entity({ payload }) {
    if (!KINDS.includes(payload?.object_kind)) return undefined;
    const { id, state, updated_at } = payload.object_attributes;
    return { kind: payload.object_kind, id, status: state, changedAt: updated_at };
  },
  // Within one second, the event that changed the state wins over events that only mention it.
  rank({ payload }) {
    const { action, state } = payload.object_attributes;
    if (state === "merged") return 3;
    return action === "open" ? 0 : action === "close" || action === "reopen" ? 2 : 1;
  },
  revision({ payload }) {
    const object = Object.fromEntries(
      Object.entries(payload.object_attributes).filter(([field]) => !EVENT_FIELDS.includes(field)),
    );
    const changed = Object.entries<Payload>(payload.changes ?? {}).filter(
      ([field]) => field in object && !/^(?:updated|last_edited)_/.test(field),
    );
    return { object, previous: Object.fromEntries(changed.map(([field, change]) => [field, change.previous])) };
  },
  subject: ({ payload }) => subjectsOf(payload),
  listEvents,
  sample: {
    payload({ id, type = "merge_request.open", now }) {
      const [kind, action] = splitType(type);
      const state = action === "merge" ? "merged" : action === "close" ? "closed" : "opened";
      return {
        object_kind: kind,
        project: { id: 1, path_with_namespace: "sample/sample" },
        object_attributes: { id: 1, iid: 1, title: `Sample ${id}`, action, state, updated_at: isoSeconds(now) },
      };
    },
    headers: ({ id }) => ({ "webhook-id": id, "idempotency-key": id }),
  },
});
