import { RANGES } from "../../operations/schemas/overview.ts";
import { number } from "./format.tsx";
import { type Fields, link } from "./links.ts";

const STEP = 10;
const HEIGHT = 100;
// One failure among thousands must still show.
const THINNEST = 2;

type Point<Kind extends string> = Record<Kind, number> & { at: string };

interface ChartProps<Kind extends string, Row> {
  title: string;
  /** The fields that are stacked in each bar, from the bottom. Each is also the class that colours it. */
  kinds: readonly Kind[];
  series: readonly Row[];
  /** Says what the highest bar stands for. */
  scale(peak: number): string;
  /** A bar's tooltip. By default it counts each kind. */
  describe?(point: NoInfer<Row>): string;
}

const minute = (point: { at: string } | undefined) => point?.at.slice(5, 16).replace("T", " ");

export function Chart<Kind extends string, Row extends Point<Kind>>(props: ChartProps<Kind, Row>) {
  const { title, kinds, series, scale } = props;
  const { describe = (point: Row) => kinds.map((kind) => `${number(point[kind])} ${kind}`).join(", ") } = props;
  const sum = (point: Row) => kinds.reduce((all, kind) => all + point[kind], 0);
  const peak = Math.max(...series.map(sum), 0);

  function bar(point: Row, x: number) {
    let y = HEIGHT;
    return (
      <g>
        <title>{`${minute(point)} UTC: ${describe(point)}`}</title>
        <rect class="slot" x={x} y="0" width={STEP} height={HEIGHT} />
        {kinds
          .filter((kind) => point[kind] > 0)
          .map((kind) => {
            const height = Math.max((point[kind] / peak) * (HEIGHT - 2 * THINNEST), THINNEST);
            y -= height;
            return <rect class={kind} x={x + 1} y={y.toFixed(1)} width={STEP - 2} height={height.toFixed(1)} />;
          })}
      </g>
    );
  }

  return (
    <figure class="chart">
      <svg
        viewBox={`0 0 ${series.length * STEP} ${HEIGHT}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={`${title} over time: ${scale(peak)}`}
      >
        {series.map((point, index) => sum(point) > 0 && bar(point, index * STEP))}
      </svg>
      <figcaption>
        <span>{minute(series[0])} UTC</span>
        <span>{scale(peak)}</span>
        <span>now</span>
      </figcaption>
    </figure>
  );
}

export const Legend = <Kind extends string>(props: {
  label: string;
  kinds: readonly Kind[];
  totals: Record<Kind, number>;
}) => (
  <ul class="legend" aria-label={props.label}>
    {props.kinds.map((kind) => (
      <li class={kind}>
        <b>{number(props.totals[kind])}</b> {kind}
      </li>
    ))}
  </ul>
);

export const RangeChoice = ({ of, path, query }: { of: string; path: string; query?: Fields }) => (
  <nav class="segments" aria-label="Range">
    {RANGES.map((range) => (
      <a href={link(path, { ...query, range })} aria-current={range === of ? "true" : undefined}>
        {range}
      </a>
    ))}
  </nav>
);
