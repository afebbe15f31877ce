// Measured series with their confidence intervals, beside published ones.

import { scaleLinear, scaleLog } from "d3-scale";
import type { ReactNode } from "react";
import type { DotShape, Tone } from "../../../generated/algorithms/algorithms";
import type { Canvas, Figure } from "../../figures/figure";
import { markPath, round } from "../../figures/marks";

export interface ChartPoint {
  x: number;
  mean: number;
  low?: number;
  high?: number;
}

export interface ChartSeries {
  label: string;
  tone: Tone;
  shape: DotShape;
  /** Published series are hollow and dashed. */
  published?: boolean;
  unjoined?: boolean;
  points: ChartPoint[];
}

export interface Chart {
  name: string;
  title: string;
  x: { label: string; ticks: number[] };
  y: { label: string; log?: boolean; format: (value: number) => string };
  series: ChartSeries[];
}

const MARGIN = { left: 76, right: 14, top: 8, bottom: 38 };

export function intervalChart(chart: Chart): Figure {
  return {
    name: chart.name,
    title: chart.title,
    description: `${chart.y.label} against ${chart.x.label}. The table below holds the same figures.`,
    legend: chart.series.map(({ label, tone, shape, published }) => ({ label, tone, shape, hollow: published })),
    labels: [chart.x.label, chart.y.label],
    size: { width: 640, height: 340 },
    fluid: true,
    draw: (canvas) => <Plot {...chart} {...canvas} />,
  };
}

function Plot({ x, y, series, width, height, palette, relabel }: Chart & Canvas): ReactNode {
  const values = series
    .flatMap(({ points }) => points.flatMap(({ mean, high = mean }) => [mean, high]))
    .filter((value) => value > 0);
  const [least, most] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0.1, 1];
  const [floor, right] = [height - MARGIN.bottom, width - MARGIN.right];
  const across = scaleLinear([Math.min(...x.ticks), Math.max(...x.ticks)], [MARGIN.left + 22, right - 22]);
  const up = (y.log ? scaleLog([least, most], [floor, MARGIN.top]) : scaleLinear([0, most], [floor, MARGIN.top]))
    .nice()
    .clamp(true);
  const ticks = y.log
    ? up.ticks().filter((tick) => Number.isInteger(round(Math.log10(tick))))
    : up.ticks(Math.max(3, height / 60));
  const level = (value: number): number => round(value > 0 ? up(value) : floor);
  return (
    <>
      {ticks.map((tick) => (
        <g key={tick}>
          <path d={`M${MARGIN.left} ${level(tick)}H${right}`} stroke={palette.grid} />
          <text x={MARGIN.left - 7} y={level(tick) + 4} textAnchor="end" fontSize={11} fill={palette.muted}>
            {y.format(tick)}
          </text>
        </g>
      ))}
      <path d={`M${MARGIN.left} ${floor}H${right}`} stroke={palette.line} />
      {x.ticks.map((tick) => (
        <text key={tick} x={round(across(tick))} y={floor + 16} textAnchor="middle" fontSize={11} fill={palette.muted}>
          {tick}
        </text>
      ))}
      <text x={(MARGIN.left + right) / 2} y={height - 3} textAnchor="middle">
        {relabel(x.label)}
      </text>
      <text transform={`translate(10 ${(floor + MARGIN.top) / 2}) rotate(-90)`} textAnchor="middle">
        {relabel(y.label)}
      </text>
      {series.map(({ label, tone, shape, published, unjoined, points }) => {
        const at = (point: ChartPoint): [number, number] => [round(across(point.x)), level(point.mean)];
        const whisker = (point: ChartPoint): string => {
          const { low = point.mean, high = point.mean } = point;
          const [left, top, bottom] = [at(point)[0] - 4, level(high), level(low)];
          return bottom - top < 3 ? "" : `M${left} ${top}h8m-4 0V${bottom}m-4 0h8`;
        };
        const colour = palette.tones[tone];
        return (
          <g key={label} stroke={colour} strokeWidth={1.4} fill="none">
            {points.length > 1 && !unjoined && (
              <path d={`M${points.map(at).join("L")}`} strokeDasharray={published ? "4 4" : undefined} />
            )}
            <path d={points.map(whisker).join("")} />
            <path
              d={points
                .map((point) => markPath(shape, ...at(point), points.length > 12 ? 2.6 : published ? 5.5 : 4))
                .join("")}
              fill={published ? "none" : colour}
            />
          </g>
        );
      })}
    </>
  );
}
