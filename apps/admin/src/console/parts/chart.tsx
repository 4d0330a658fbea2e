import type { SourceOverview } from "../../operations/schemas/overview.ts";
import { duration, number } from "./format.tsx";

export const OUTCOMES = ["accepted", "duplicate", "rejected"] as const;

const STEP = 10;
const HEIGHT = 100;
// One rejection among thousands must still show.
const THINNEST = 2;

type Point = SourceOverview["series"][number];

const sum = (point: Point) => point.accepted + point.duplicate + point.rejected;
const minute = (point: Point | undefined) => point?.at.slice(5, 16).replace("T", " ");

function Bar({ point, x, peak }: { point: Point; x: number; peak: number }) {
  let y = HEIGHT;
  return (
    <g>
      <title>{`${minute(point)} UTC: ${OUTCOMES.map((kind) => `${number(point[kind])} ${kind}`).join(", ")}`}</title>
      <rect class="slot" x={x} y="0" width={STEP} height={HEIGHT} />
      {OUTCOMES.filter((kind) => point[kind] > 0).map((kind) => {
        const height = Math.max((point[kind] / peak) * (HEIGHT - 2 * THINNEST), THINNEST);
        y -= height;
        return <rect class={kind} x={x + 1} y={y.toFixed(1)} width={STEP - 2} height={height.toFixed(1)} />;
      })}
    </g>
  );
}

export function Chart({ source: { name, series }, bucketSeconds }: { source: SourceOverview; bucketSeconds: number }) {
  const peak = Math.max(...series.map(sum), 0);
  const scale = peak > 0 ? `peak ${number(peak)} in ${duration(bucketSeconds)}` : "no deliveries";
  return (
    <figure class="chart">
      <svg
        viewBox={`0 0 ${series.length * STEP} ${HEIGHT}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={`Deliveries to ${name} over time: ${scale}`}
      >
        {series.map((point, index) => sum(point) > 0 && <Bar point={point} x={index * STEP} peak={peak} />)}
      </svg>
      <figcaption>
        <span>{minute(series[0])} UTC</span>
        <span>{scale}</span>
        <span>now</span>
      </figcaption>
    </figure>
  );
}
