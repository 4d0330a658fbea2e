// A vendor may send test events to a live endpoint, signed like any other. A paid test checkout must not ship an order, so
// an event of the other mode is stored, but changes no entity and runs no handler.
import type { Mode } from "../config/provider.ts";
import type { Source } from "../config/source.ts";
import type { EntityObservation, ReadEvent } from "./facts.ts";
import { tryRead } from "./storable.ts";

/** `isKnownLive` says whether the source has a live API key, or has stored a live event. */
export const modeOf = ({ options }: Source, isKnownLive: boolean) => options.mode ?? (isKnownLive ? "live" : "both");

/** Undefined if the provider cannot tell the mode of an API key. */
export const readApiMode = ({ provider, options }: Source, key: string): Mode | undefined =>
  tryRead(() => provider.apiMode?.({ key, baseUrl: options.api?.baseUrl }));

export const isOtherMode = (mode: Mode | undefined, wanted: Mode | "both") =>
  mode !== undefined && wanted !== "both" && mode !== wanted;

/** A key reads only objects of its own mode. So a test key on a live source would give test objects to live handlers. */
export function findKeyModeProblem(source: Source, key: string, wanted: Mode | "both"): string | undefined {
  const ofKey = readApiMode(source, key);
  if (!isOtherMode(ofKey, wanted)) return undefined;
  return `The API key is a ${ofKey} key, but the source's mode is ${wanted}. Change the key, or set mode: "both".`;
}

/** The event still names its entity, so that a search or an erasure finds it. */
export function asOtherMode(observation: EntityObservation): EntityObservation {
  if (observation.kind === "nothing") return { kind: "unordered", reason: "other_mode" };
  const named = observation.kind === "update" ? observation.update : observation.entity;
  const entity = named && {
    tenant: named.tenant,
    kind: named.kind,
    scope: named.scope,
    id: named.id,
    status: named.status,
  };
  return { kind: "unordered", reason: "other_mode", entity };
}

export const applyMode = (event: ReadEvent, wanted: Mode | "both"): ReadEvent =>
  isOtherMode(event.mode, wanted) ? { ...event, observation: asOtherMode(event.observation) } : event;
