import { readFileSync } from "node:fs";
import type { Profiler } from "node:inspector";
import { basename, resolve } from "node:path";
import type { Bench } from "./scenario.ts";

const HOTTEST = 25;

const files: string[] = [];

/** Node's flags for a CPU profile of one of our processes, if profiles were asked for. */
export function profileFlags({ profile, name }: Bench, process: string): string[] {
  if (!profile) return [];
  const file = `${name}-${process}-${files.length + 1}.cpuprofile`;
  files.push(resolve(profile, file));
  return ["--cpu-prof", `--cpu-prof-dir=${resolve(profile)}`, `--cpu-prof-name=${file}`];
}

function describe(file: string): string {
  const { nodes }: Profiler.Profile = JSON.parse(readFileSync(file, "utf8"));
  const hits = new Map<string, number>();
  for (const { callFrame, hitCount = 0 } of nodes) {
    const { functionName, url, lineNumber } = callFrame;
    const place = `${functionName || "(anonymous)"} ${url && `${basename(url)}:${lineNumber + 1}`}`;
    if (functionName !== "(idle)") hits.set(place, (hits.get(place) ?? 0) + hitCount);
  }
  const total = [...hits.values()].reduce((sum, count) => sum + count, 0);
  const hottest = [...hits].sort((left, right) => right[1] - left[1]).slice(0, HOTTEST);
  return [
    file,
    ...hottest.map(([place, count]) => `${((100 * count) / total).toFixed(1).padStart(6)}%  ${place}`),
  ].join("\n");
}

/** For each profile, the functions with the largest share of the time that the process was not idle. */
export const describeProfiles = () => files.map(describe);
