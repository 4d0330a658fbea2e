import { allSubjects, composeDelivery, identifyDelivery, NO_EVENT, normalizeSubject, readEvent } from "@hookwell/core";
import * as providers from "hookwell/providers";
import { describe, expect, test } from "vitest";
import { PUBLIC_URL, SECRET, sources } from "../presets/sources.ts";
import { people } from "./people.ts";

const ZOE = { id: "zq7zoe", number: 770011223, email: "zq7zoe@example.com", phone: "+15557001122", name: "Zq7zoe M" };
const YAN = { id: "xk4yan", number: 880022334, email: "xk4yan@example.com", phone: "+15558002233", name: "Xk4yan M" };

const PRESETS = new Map(Object.entries(providers));

function eventsOf(name, person) {
  const { drafts, options } = people[name](person);
  const source = PRESETS.get(name)(name, { ...sources[name].options, publicUrl: PUBLIC_URL, ...options });
  return drafts.flatMap((draft) => {
    const delivery = composeDelivery(source, draft, Date.now());
    return identifyDelivery(source, delivery, SECRET).events.map(({ key, type, body }) => {
      const read = readEvent(source, {
        id: NO_EVENT,
        key,
        type,
        body,
        headers: delivery.headers,
        receivedAt: new Date(),
      });
      const { kind, id, scope } = read.observation.update ?? read.observation.entity ?? {};
      return { key, type, id, subjects: allSubjects(read), entity: kind && JSON.stringify([kind, id, scope]) };
    });
  });
}

/** The events that list one of the subjects, and those that list nobody but share an entity with one that does. */
function erased(events, subjects) {
  const named = events.filter((event) => event.subjects.some((subject) => subjects.includes(subject)));
  const entities = named.map((event) => event.entity).filter(Boolean);
  return events.filter((event) => named.includes(event) || (!event.subjects.length && entities.includes(event.entity)));
}

test("every preset has its entry", () => {
  expect(Object.keys(people).sort()).toEqual([...PRESETS.keys()].sort());
});

test("finlight's events have no subject", () => {
  expect(eventsOf("finlight", ZOE).map((event) => event.subjects)).toEqual([[], []]);
});

describe.each(Object.keys(people))("%s", (name) => {
  const [hers, his] = [eventsOf(name, ZOE), eventsOf(name, YAN)];
  const all = [...hers, ...his];
  const { subject, drafts } = people[name](ZOE);

  test("each draft is one event of a known type, with its own key", () => {
    expect(new Set(all.map((event) => event.key)).size).toBe(2 * drafts.length);
    expect(all.map((event) => event.type)).not.toContain("unknown");
  });

  test.runIf(subject)("her subject and one round of offers reach all of her events, and none of his", () => {
    const typed = normalizeSubject(subject);
    expect(hers[0].subjects).toContain(typed);
    const offered = erased(all, [typed]).flatMap((event) => [...event.subjects, event.id]);
    expect(erased(all, offered)).toEqual(hers);
  });
});
