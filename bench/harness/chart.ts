import { type Result, whole } from "./scenario.ts";

const [WIDTH, LABEL_WIDTH, BAR_WIDTH, ROW] = [760, 270, 420, 26];

// Medium tones on a transparent background, so that the chart is readable on light and dark pages.
const [INK, OURS, THEIRS] = ["#768390", "#2f81f7", "#8c959f"];

const text = (x: number, y: number, words: string, attributes = "") =>
  `<text x="${x}" y="${y}"${attributes}>${words.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</text>`;

/** A group of bars for each result, scaled to its fastest contestant. */
export function drawChart(results: readonly Result[]): string {
  const shapes: string[] = [];
  let y = 0;
  for (const { title, figures } of results) {
    y += ROW;
    shapes.push(text(0, y, title, ' font-weight="600"'));
    const fastest = Math.max(...figures.map((figure) => figure.rate));
    for (const { name, rate } of figures) {
      y += ROW;
      const width = Math.ceil((rate / fastest) * BAR_WIDTH);
      const fill = name.startsWith("Hookwell") ? OURS : THEIRS;
      shapes.push(
        text(LABEL_WIDTH - 10, y, name, ' text-anchor="end"'),
        `<rect x="${LABEL_WIDTH}" y="${y - 14}" width="${width}" height="18" rx="2" fill="${fill}"/>`,
        text(LABEL_WIDTH + width + 8, y, whole(rate)),
      );
    }
    y += ROW / 2;
  }
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" role="img" width="${WIDTH}" height="${y}" viewBox="0 0 ${WIDTH} ${y}"`,
    ` font-family="system-ui, sans-serif" font-size="14" fill="${INK}">`,
    "<title>Events a second, for Hookwell and others</title>",
    ...shapes,
    "</svg>\n",
  ].join("\n");
}
