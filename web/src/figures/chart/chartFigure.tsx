import { memo, type ReactNode } from "react";
import type { Canvas, Figure } from "../figure";
import { markPath, round, textWidth } from "../marks";
import type { Palette } from "../palette";
import { type Chart, legendOf, ORIGIN_MARKS, PARETO_DASH, paretoFront } from "./chart";
import { LINE_HEIGHT, layOutChart, type Placed, type Plot, TICK_SIZE } from "./layout";

/** With more points than this, marks shrink and lines would only be a scribble. */
const CROWD = 400;

export function chartFigure(chart: Chart): Figure {
  const { name, title, caption, xLabel, facets, series } = chart;
  const yLabels = [...new Set(facets.map(({ yLabel }) => yLabel))];
  const count = facets.reduce((sum, { data }) => sum + data.length, 0);
  return {
    name,
    title,
    caption,
    description: `${yLabels.join(" and ")} against ${xLabel}: ${count} points in ${series.length} series. The table holds the same data.`,
    legend: legendOf(chart),
    labels: [xLabel, ...yLabels, ...facets.map((facet) => facet.title)],
    size: { width: 720, height: facets.length > 2 ? 560 : facets.length === 2 ? 470 : 360 },
    fluid: true,
    draw: ({ relabel, ...canvas }) => (
      <Plots
        chart={chart}
        labels={JSON.stringify([xLabel, ...facets.flatMap((facet) => [facet.title, facet.yLabel])].map(relabel))}
        {...canvas}
      />
    ),
    tikz: async (canvas) => (await import("./chartTikz")).chartTikz(chart, canvas),
  };
}

/** The labels come as JSON, so that equal ones do not redraw ten thousand points. */
const Plots = memo(function Plots({
  chart,
  labels,
  width,
  height,
  palette,
}: { chart: Chart; labels: string } & Omit<Canvas, "relabel">): ReactNode {
  const [xLabel = "", ...rest]: string[] = JSON.parse(labels);
  return layOutChart(chart, { width, height }).map((plot, index) => (
    <g key={`${plot.cell.x} ${plot.cell.y}`}>
      <Axes
        plot={plot}
        palette={palette}
        xLabel={xLabel}
        title={rest[2 * index] ?? ""}
        yLabel={rest[2 * index + 1] ?? ""}
      />
      <Data chart={chart} plot={plot} palette={palette} />
    </g>
  ));
});

interface AxesProps {
  plot: Plot;
  palette: Palette;
  title: string;
  xLabel: string;
  yLabel: string;
}

function Axes({
  plot: { cell, left, right, top, bottom, xTicks, yTicks, leaning },
  palette,
  title,
  xLabel,
  yLabel,
}: AxesProps): ReactNode {
  const middle = round((left + right) / 2);
  const fitted = (text: string, room: number): number =>
    round(Math.min(12, (12 * room) / Math.max(1, textWidth(text, 12))));
  return (
    <>
      <path d={yTicks.map(({ at }) => `M${round(left)} ${round(at)}H${round(right)}`).join("")} stroke={palette.grid} />
      <path
        d={`M${round(left)} ${round(top)}V${round(bottom)}H${round(right)}${xTicks.map(({ at }) => `M${round(at)} ${round(bottom)}v4`).join("")}`}
        fill="none"
        stroke={palette.muted}
        strokeWidth={0.8}
      />
      <g fontSize={TICK_SIZE} fill={palette.muted}>
        {yTicks.map(({ at, lines }) => (
          <text key={at} x={round(left - 5)} y={round(at + 4)} textAnchor="end">
            {lines[0]}
          </text>
        ))}
        {xTicks.map(({ at, lines }) =>
          lines.map((line, index) => (
            <text
              key={`${at} ${line}`}
              transform={`translate(${round(at + (leaning ? 3 : 0))} ${round(bottom + (leaning ? 12 : 16) + index * LINE_HEIGHT)})${leaning ? " rotate(-50)" : ""}`}
              textAnchor={leaning ? "end" : "middle"}
            >
              {line}
            </text>
          )),
        )}
      </g>
      <g textAnchor="middle">
        <text x={middle} y={round(cell.y + 15)} fontWeight={600} fontSize={fitted(title, right - left)}>
          {title}
        </text>
        <text x={middle} y={round(cell.y + cell.height - 3)} fontSize={fitted(xLabel, right - left)}>
          {xLabel}
        </text>
        <text
          transform={`translate(${round(cell.x + 10)} ${round((top + bottom) / 2)}) rotate(-90)`}
          fontSize={fitted(yLabel, bottom - top + 30)}
        >
          {yLabel}
        </text>
      </g>
    </>
  );
}

function Data({
  chart: { mark, pareto },
  plot: { traces },
  palette,
}: {
  chart: Chart;
  plot: Plot;
  palette: Palette;
}): ReactNode {
  const all = traces.flatMap(({ placed }) => placed);
  const radius = all.length > CROWD ? 2 : all.length > 60 ? 3.2 : 4;
  const through = (placed: Placed[]): string => `M${placed.map(({ x, y }) => `${round(x)} ${round(y)}`).join("L")}`;
  const bar = ({ x, y, base, width }: Placed): string =>
    `M${round(x - width * 0.46)} ${round(base)}V${round(y)}h${round(width * 0.92)}V${round(base)}z`;
  const whisker = ({ x, whisker: [low = 0, high = 0] = [] }: Placed): string =>
    low - high > 2 * radius ? `M${round(x - 4)} ${round(high)}h8m-4 0V${round(low)}m-4 0h8` : "";
  const front = pareto
    ? paretoFront(all.map((placed) => ({ ...placed.datum, placed }))).map(({ placed }) => placed)
    : [];
  const tops = new Map(mark === "stacked" ? all.map((placed) => [placed.datum.x, placed]) : []);
  return (
    <>
      {front.length > 1 && (
        <path
          d={through(front)}
          fill="none"
          stroke={palette.tones.ink}
          strokeDasharray={PARETO_DASH}
          strokeWidth={1.2}
        />
      )}
      {traces.map(({ series, origin, placed }) => {
        const colour = palette.tones[series.tone];
        const { shape, hollow } = ORIGIN_MARKS[origin];
        const bars = mark === "bar" || mark === "stacked";
        const marked = mark === "stacked" ? placed.filter((each) => tops.get(each.datum.x) === each) : placed;
        const ink = bars ? palette.tones.ink : colour;
        return (
          <g key={`${series.label} ${origin}`}>
            {bars && (
              <path d={placed.map(bar).join("")} fill={colour} fillOpacity={hollow ? 0.45 : 1} stroke={colour} />
            )}
            {mark === "line" && placed.length <= CROWD && (
              <path
                d={through(placed)}
                fill="none"
                stroke={colour}
                strokeWidth={hollow ? 1.2 : 1.8}
                strokeDasharray={series.dash || undefined}
              />
            )}
            {placed.some(whisker) && <path d={placed.map(whisker).join("")} fill="none" stroke={colour} />}
            <path
              d={marked
                .map(({ x, y, width }) => markPath(shape, x, y, bars ? Math.min(3, width / 3) : radius))
                .join("")}
              fill={hollow ? palette.background : ink}
              fillOpacity={hollow && !bars ? 0.6 : 1}
              stroke={ink}
              strokeWidth={1.3}
            />
          </g>
        );
      })}
    </>
  );
}
