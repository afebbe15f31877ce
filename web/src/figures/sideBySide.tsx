import { sum } from "d3-array";
import { FigureSvg, layOut } from "./FigureSvg";
import type { Figure } from "./figure";
import { round } from "./marks";

/** Several figures in a row, each with its own title, legend and caption. */
export function sideBySide(figures: Figure[], title: string): Figure {
  const sizes = figures.map((figure) => layOut(figure).size);
  const labels = figures.flatMap(({ title, legend, labels = [] }) => [
    title,
    ...labels,
    ...legend.map(({ label }) => label),
  ]);
  return {
    name: figures.map(({ name }) => name).join("-and-"),
    title,
    description: figures.map(({ description }) => description).join(" "),
    legend: [],
    labels,
    size: { width: sum(sizes, ({ width }) => width), height: Math.max(...sizes.map(({ height }) => height)) },
    fluid: true,
    draw({ width, height, palette, relabel }) {
      const room = { width: round(width / figures.length), height };
      const rewordings = Object.fromEntries(labels.map((label) => [label, relabel(label)]));
      return figures.map((figure, place) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a method may stand beside itself
        <g key={place} transform={`translate(${place * room.width} 0)`}>
          <FigureSvg
            {...{ figure, palette, room, rewordings }}
            printed={{ width: String(room.width), height: String(room.height) }}
          />
        </g>
      ));
    },
  };
}
