// Checks what deploys have left behind for a source: a reindex that dispatch waits for, two API versions, or data that
// no config names.

import { consoleLink, counted, type Finding, problem, warning } from "@hookwell/core";
import type { RecordedSource } from "@hookwell/db";

function checkReindex({ name, reindex }: RecordedSource): Finding[] {
  if (!reindex) return [];
  const { read, stoppedAtEventId: eventId } = reindex;
  if (eventId === null) {
    return [
      warning(
        "reindex",
        `A deploy has changed how ${name} is read, so its dispatch waits for a reindex, which has read ${counted(read, "event")}.`,
        "A worker that has the source finishes it by itself. New events are stored meanwhile.",
        { code: "reindex_running", about: name, link: `./#source-${name}` },
      ),
    ];
  }
  return [
    problem(
      "reindex",
      `The reindex of ${name} has stopped, and its events wait for dispatch. The deployed config cannot read event ${eventId}, which could be read before.`,
      "Fix the source's entity or tenants.from, or add the missing encryption key, and deploy again. " +
        `To go on and leave the events that your code cannot read as they are, run \`hookwell reindex --source ${name}\`.`,
      { code: "reindex_stopped", about: name, link: `events/${eventId}` },
    ),
  ];
}

function checkVersions({ name, mixedVersions }: RecordedSource): Finding[] {
  if (!mixedVersions) return [];
  return [
    warning(
      "sources",
      `In the last day, ${name} got the same event in the API versions ${mixedVersions.join(" and ")}. Its handlers get whichever copy arrives first.`,
      // A filter is no remedy: while a deploy changes it, the old and the new filter can each skip one copy of an event.
      "Make the handlers read both versions, and disable the old endpoint at the vendor once it has no retries left.",
      { code: "mixed_versions", about: name, link: consoleLink("events", { source: name }) },
    ),
  ];
}

/** `configured` is empty if the config is not known. */
export function checkSource(source: RecordedSource, configured: readonly string[]): Finding[] {
  const { name, hasEvents, hosts } = source;
  if (hosts.length > 0 || configured.length === 0 || configured.includes(name))
    return [...checkReindex(source), ...checkVersions(source)];
  if (!hasEvents) return [];
  return [
    warning(
      "sources",
      `${name} has stored events but is not in the config. They are kept for as long as its recorded retention says.`,
      `Put it back in the config, or delete its data with \`hookwell sources retire ${name}\`.`,
      { code: "source_removed", about: name, link: consoleLink("events", { source: name }) },
    ),
  ];
}
