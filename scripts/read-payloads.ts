// `npm run payloads -- <preset> <folder>` shows how a preset reads a folder of a vendor's payloads, with no server and
// no signature check. Samples that we write share our mistakes, so run it on what the vendor publishes or sends.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import {
  allSubjects,
  type Delivery,
  type EntityObservation,
  type HeaderMap,
  identifyDelivery,
  isRefusal,
  type NewEvent,
  NO_EVENT,
  parseBatch,
  readEvent,
  type Source,
  terminalText,
} from "../packages/core/src/index.ts";
import * as presets from "../packages/providers/src/index.ts";

const BODY_FILE = /\.(?:json|form)$/i;

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

function sourceOf(presetName: string): Source {
  const [, preset] = Object.entries(presets).find(([name]) => name.toLowerCase() === presetName.toLowerCase()) ?? [];
  if (!preset) fail(`There is no preset "${presetName}". The presets are ${Object.keys(presets).join(", ")}.`);
  const options = { secrets: "unused", publicUrl: "https://hooks.example.com/in" };
  return preset("payloads", preset === presets.plaid ? Object.assign(options, { clientId: "unused" }) : options);
}

/** A `.json` file is a body, or a capture with `headers` and `body`. A `.form` file is a URL-encoded body. */
function readDelivery(path: string): Delivery {
  const bytes = readFileSync(path);
  const request = { method: "POST", query: "" };
  if (/\.form$/i.test(path)) {
    const body = Buffer.from(bytes.toString().trim());
    return { ...request, headers: { "content-type": "application/x-www-form-urlencoded" }, body };
  }
  const { payload, serialize } = parseBatch(bytes);
  const { headers, body } = Object(payload);
  if (!headers || body === undefined) return { ...request, headers: {}, body: bytes };
  const lowerCased: HeaderMap = Object.fromEntries(
    Object.entries(headers).map(([name, value]) => [name.toLowerCase(), String(value)]),
  );
  return { ...request, headers: lowerCased, body: typeof body === "string" ? Buffer.from(body) : serialize(body) };
}

function describeEntity(observation: EntityObservation): string {
  if (observation.kind === "nothing") return "no entity";
  const entity = observation.kind === "update" ? observation.update : observation.entity;
  const scope = entity?.scope ? ` in scope ${entity.scope}` : "";
  const name = entity ? `${entity.kind} ${entity.id}${scope} is ${entity.status ?? "(no status)"}` : "an entity";
  if (observation.kind === "unordered") return `${name}, UNORDERED: ${observation.reason}`;
  const time = new Date(Number(observation.update.changedAtNs / 1_000_000n)).toISOString();
  return `${name} at ${time}, rank ${observation.update.rank}`;
}

const [presetName, folder] = process.argv.slice(2);
if (!presetName || !folder) fail("Usage: npm run payloads -- <preset> <folder>");
if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) fail(`${folder} is not a folder.`);
const source = sourceOf(presetName);
const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) => BODY_FILE.test(file));
if (files.length === 0) fail(`${folder} holds no .json or .form file.`);

const counts = { files: files.length, events: 0, entities: 0, unordered: 0, untyped: 0, "shared keys": 0, refused: 0 };
const firstWithKey = new Map<string, { file: string; body: Buffer }>();
const print = (...columns: string[]) => console.log(columns.map((column) => terminalText(column)).join("\t"));

function showEvent(file: string, headers: HeaderMap, { key, type, body }: NewEvent): void {
  const { observation, ...named } = readEvent(source, {
    id: NO_EVENT,
    key,
    type,
    body,
    headers,
    receivedAt: new Date(),
  });
  const first = firstWithKey.get(key) ?? { file, body };
  firstWithKey.set(key, first);
  // Published examples often reuse one id, so this is a reason to look and not yet a fault.
  const sharesKey = !first.body.equals(body);
  counts.events++;
  if (observation.kind === "update") counts.entities++;
  if (observation.kind === "unordered") counts.unordered++;
  if (type === "unknown") counts.untyped++;
  if (sharesKey) counts["shared keys"]++;
  const keyNote = sharesKey ? `, SHARED with another body in ${first.file}` : "";
  print(
    file,
    type,
    describeEntity(observation),
    allSubjects(named).length === 0 ? "no subject" : `subject ${allSubjects(named).join(", ")}`,
    `key ${key}${keyNote}`,
  );
}

for (const file of files.sort()) {
  const delivery = readDelivery(join(folder, file));
  const identified = identifyDelivery(source, delivery, "unused");
  if (isRefusal(identified)) {
    counts.refused++;
    print(file, `REFUSED: ${identified.detail}`);
  } else if (identified.events.length === 0) print(file, "handshake");
  else for (const event of identified.events) showEvent(file, delivery.headers, event);
}
const totals = Object.entries(counts).map(([name, count]) => `${name}: ${count}`);
console.log(`\n${totals.join(", ")}`);
