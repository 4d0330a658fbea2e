/** Selective, unselective and empty ones, with pairs of filters that each match much and together match nothing. */
const eventFilters = (events: number) => [
  "",
  `cursor=${Math.round(events / 2)}`,
  "source=kyc",
  "source=gone",
  "type=message.opened",
  "type=message.queued",
  "type=message.*",
  "type=message.q*",
  "type=invoice.*",
  "state=pending",
  "state=done",
  "state=dead",
  "ordering=applied",
  "ordering=stale",
  "ordering=unordered",
  "key=evt_c4ca4238a0b923820dcc509a6f75849b",
  "key=none",
  "entity=ver_200",
  "entity=ver_hot",
  "subject=user_200",
  "deadIn=mail-to-app",
  "since=6h",
  "until=20d",
  "since=21d&until=20d&source=mail",
  "since=6h&state=dead",
  "since=29d&ordering=stale",
  "since=20d&type=message.queued",
  "source=news&state=done",
  "source=kyc&state=dead",
  "source=kyc&state=pending",
  "source=mail&ordering=applied",
  "source=mail&type=verification.status_updated",
  "source=kyc&type=message.*",
  "type=message.*&ordering=applied",
  "source=mail&ordering=applied&since=7d",
];

const both = (paths: string[]) => paths.flatMap((path) => [path, `/api/v1${path}`]);

/** Every console page and API list. */
export const pagesAndLists = (events: number) => [
  ...["1h", "24h", "7d", "30d"].flatMap((range) => [`/?range=${range}`, `/api/v1/overview?range=${range}`]),
  ...both(eventFilters(events).map((filter) => `/events?${filter}`)),
  ...both([
    "/events/107",
    "/entities",
    "/entities?conflict=true",
    "/entities?search=user_200",
    "/entities?search=ver_hot",
  ]),
  ...["ver_200", "ver_hot"].flatMap((id) =>
    ["/entities/timeline", "/api/v1/entity"].map((path) => `${path}?source=kyc&kind=verification&id=${id}`),
  ),
  ...["user_200", "ver_hot", "none"].flatMap((text) => [`/search?q=${text}`, `/api/v1/search?text=${text}`]),
  ...both([
    "/handlers",
    "/handler?name=mail-to-app&range=30d",
    "/rejections",
    "/rejections?source=mail",
    "/rejections?code=body_too_large",
    "/rejections/1",
    "/doctor",
  ]),
  ...["/audit", "/audit/1", "/api/v1/changes", "/api/v1/changes/1", "/seed", "/erase"],
];

/** The counts that come before a change. They are exact, so one with no filter must read every event of its handler. */
export const PREVIEWS: [path: string, request: object][] = [
  ["/replay", { handler: "mail-to-app", id: "107" }],
  ["/replay", { handler: "mail-to-app", state: "dead" }],
  ["/replay", { handler: "update-customer", since: "6h", includeDone: true }],
  ["/replay", { handler: "record-check", since: "6h", includeDone: true }],
  ["/replay", { handler: "update-customer" }],
  ["/replay", { handler: "record-check" }],
  ["/cancel", { handler: "index-news" }],
  ["/erase", { subject: "user_200" }],
];
