import { gaugesOver } from "@hookwell/service";
import { checkRunning, type RunningParts } from "./run-checks.ts";

/** Prometheus rules read these verdicts, so they need no copy of a threshold. */
export function addFindingsGauge(registry: Parameters<typeof gaugesOver>[0], parts: RunningParts): void {
  const read = async () =>
    (await checkRunning(parts)).map(({ code, level, about, count = 1 }) => ({
      code,
      level,
      about: about ?? "",
      count,
    }));
  const help = "What the checks find. The value is how many events, runs or deliveries a finding concerns.";
  gaugesOver(registry, ["code", "level", "about"], read)("hookwell_findings", help, "count");
}
