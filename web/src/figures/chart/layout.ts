// Where each facet, tick, bar and mark of a chart goes.

import { extent, max, min, ticks } from "d3-array";
import { format } from "d3-format";
import { type ScaleContinuousNumeric, scaleLinear, scaleLog } from "d3-scale";
import type { Size } from "../figure";
import { textWidth, wrapText } from "../marks";
import { type Chart, type Datum, type Facet, type Trace, tracesOf } from "./chart";

export const TICK_SIZE = 11;
export const LINE_HEIGHT = 13;
/** The share of a category's width that its bars fill. */
export const BAR_GROUP = 0.8;
const GUTTER = 14;
const FACET_ASPECT = 1.35;
/** Facets of one metric share their y scale unless that would flatten one of them. */
const MOST_SHARED_RATIO = 12;

type Scale = ScaleContinuousNumeric<number, number>;

export interface Tick {
  at: number;
  lines: string[];
}

export interface Placed<Detail = unknown> {
  datum: Datum<Detail>;
  x: number;
  y: number;
  /** Of a bar: where it stands on, and how wide it is. */
  base: number;
  width: number;
  /** The ends of its interval, from the bottom up. */
  whisker?: number[];
}

export interface Plot<Detail = unknown> {
  facet: Facet<Detail>;
  /** The facet's whole cell, and the part of it inside the axes. */
  cell: Size & { x: number; y: number };
  left: number;
  right: number;
  top: number;
  bottom: number;
  xTicks: Tick[];
  /** Category names that do not fit side by side lean instead. */
  leaning: boolean;
  yTicks: Tick[];
  traces: (Trace<Detail> & { placed: Placed<Detail>[] })[];
}

export function gridColumns(count: number, { width, height }: Size): number {
  const misfit = (columns: number): number => {
    const rows = Math.ceil(count / columns);
    return Math.abs(Math.log(width / columns / (height / rows) / FACET_ASPECT)) + 0.4 * (rows * columns - count);
  };
  return Array.from({ length: Math.max(1, count) }, (_, index) => index + 1).reduce((best, columns) =>
    misfit(columns) < misfit(best) ? columns : best,
  );
}

export function layOutChart<Detail>(chart: Chart<Detail>, size: Size): Plot<Detail>[] {
  const columns = gridColumns(chart.facets.length, size);
  const rows = Math.ceil(chart.facets.length / columns);
  const [width, height] = [(size.width - GUTTER * (columns - 1)) / columns, (size.height - GUTTER * (rows - 1)) / rows];
  const domains = yDomains(chart);
  return chart.facets.map((facet, index) => {
    const cell = {
      x: (index % columns) * (width + GUTTER),
      y: Math.floor(index / columns) * (height + GUTTER),
      width,
      height,
    };
    return layOutFacet(chart, facet, cell, domains[index] ?? [0, 1]);
  });
}

export function yDomains({ facets, mark, logY }: Chart): [number, number][] {
  const own = facets.map(({ data }): [number, number] => {
    const totals = new Map<number, number>();
    if (mark === "stacked") for (const { x, y } of data) totals.set(x, (totals.get(x) ?? 0) + y);
    const [low = 1, high = 1] = extent(data.flatMap(({ y, interval = [] }) => [y, ...interval.filter(Boolean)]));
    return logY ? [low / (mark === "bar" ? 2 : 1.2), high * 1.2] : [0, 1.07 * (max(totals.values()) ?? (high || 1))];
  });
  const [low = 0, lowestTop = 1, high = 1] = [
    min(own, ([from]) => from),
    min(own, ([, to]) => to),
    max(own, ([, to]) => to),
  ];
  const shared = new Set(facets.map(({ yLabel }) => yLabel)).size === 1 && high / lowestTop <= MOST_SHARED_RATIO;
  return shared ? own.map(() => [low, high]) : own;
}

function layOutFacet<Detail>(
  chart: Chart<Detail>,
  facet: Facet<Detail>,
  cell: Plot["cell"],
  domain: [number, number],
): Plot<Detail> {
  const yCount = Math.max(3, Math.min(8, Math.floor(cell.height / 56)));
  const y: Scale = (chart.logY ? scaleLog() : scaleLinear()).domain(domain);
  const yValues = tickValues(domain, yCount, chart.logY);
  const left = cell.x + 24 + Math.max(0, ...yValues.map((value) => textWidth(tickLabel(value, yValues), TICK_SIZE)));
  const right = cell.x + cell.width - 8;

  const { categories } = facet;
  const band = (right - left) / (categories?.length ?? 1);
  const wrapped = categories?.map((category) => wrapText(category, TICK_SIZE, band - 6)) ?? [];
  const leaning = wrapped.some((lines) => lines.length > 3 || lines.some((line) => textWidth(line, TICK_SIZE) > band));
  const names = leaning
    ? (categories ?? []).map((name) => [name.length > 22 ? `${name.slice(0, 21)}…` : name])
    : wrapped;
  const tickRoom = leaning
    ? 8 + 0.78 * Math.max(...names.flat().map((name) => textWidth(name, TICK_SIZE)))
    : LINE_HEIGHT * Math.max(1, ...names.map((lines) => lines.length));
  const [top, bottom] = [cell.y + (facet.title ? 24 : 8), cell.y + cell.height - tickRoom - 24];
  y.range([bottom, top]);

  const x = categories
    ? scaleLinear([-0.5, categories.length - 0.5], [left, right])
    : quantityScale(chart, facet, [left + 14, right - 14]);
  const xValues = categories ? [] : xTickValues(facet, x, chart.logX);
  const xTicks = categories
    ? names.map((lines, index) => ({ at: x(index), lines }))
    : xValues.map((value) => ({ at: x(value), lines: [tickLabel(value, xValues)] }));

  const traces = tracesOf(chart, facet);
  const slots = barSlots(chart, traces);
  const width = Math.min(64, (band * BAR_GROUP) / slots.most);
  const stacks = new Map<number, number>();
  const place = (trace: Trace<Detail>, datum: Datum<Detail>): Placed<Detail> => {
    const below = stacks.get(datum.x) ?? 0;
    if (chart.mark === "stacked") stacks.set(datum.x, below + datum.y);
    return {
      datum,
      x: x(datum.x) + slots.offset(trace, datum.x) * width,
      y: y(below + datum.y),
      base: below > 0 ? y(below) : bottom,
      width,
      whisker: datum.interval?.map((end) => (end > 0 ? y(end) : bottom)),
    };
  };
  const yTicks = yValues.map((value) => ({ at: y(value), lines: [tickLabel(value, yValues)] }));
  return {
    facet,
    cell,
    left,
    right,
    top,
    bottom,
    xTicks,
    leaning,
    yTicks,
    traces: traces.map((trace) => ({ ...trace, placed: trace.data.map((datum) => place(trace, datum)) })),
  };
}

/** Side-by-side bars: the most in one group, and each one's distance from its group's middle, in bars. */
export function barSlots(
  { mark }: Chart,
  traces: Trace[],
): { most: number; offset: (trace: Trace, x: number) => number } {
  if (mark !== "bar") return { most: 1, offset: () => 0 };
  const groups = new Map<number, Trace[]>();
  for (const trace of traces)
    for (const x of new Set(trace.data.map((datum) => datum.x))) groups.set(x, [...(groups.get(x) ?? []), trace]);
  return {
    most: max(groups.values(), (group) => group.length) ?? 1,
    offset(trace, x) {
      const group = groups.get(x) ?? [];
      return group.indexOf(trace) - (group.length - 1) / 2;
    },
  };
}

function quantityScale({ logX }: Chart, { data }: Facet, range: [number, number]): Scale {
  const [low = 1, high = 1] = extent(data, ({ x }) => x);
  return (logX ? scaleLog() : scaleLinear()).domain([low, high]).range(range);
}

/** The sizes that were run, such as 160 and 192, read better than round numbers, if they all fit. */
function xTickValues({ data }: Facet, x: Scale, log: boolean): number[] {
  const run = [...new Set(data.map((datum) => datum.x))].sort((a, b) => a - b);
  const apart = (value: number, index: number): boolean =>
    index === 0 || x(value) - x(run[index - 1] ?? 0) > textWidth(tickLabel(value, run), TICK_SIZE) + 6;
  const [from = 0, to = 0] = x.range();
  return run.every(Number.isInteger) && run.every(apart)
    ? run
    : tickValues(x.domain(), Math.max(2, Math.floor((to - from) / 80)), log);
}

export function tickValues([low = 1, high = 1]: number[], count: number, log: boolean): number[] {
  if (!log) return ticks(low, high, count);
  const decades = Array.from(
    { length: Math.ceil(Math.log10(high / low)) + 2 },
    (_, index) => 10 ** (Math.floor(Math.log10(low)) + index),
  );
  const at = (factors: number[]): number[] =>
    decades
      .flatMap((decade) => factors.map((factor) => factor * decade))
      .filter((value) => value >= low && value <= high);
  const fine = at([1, 2, 5]);
  if (fine.length < 2) return ticks(low, high, count);
  return fine.length <= count + 3
    ? fine
    : at([1]).filter((_, index, all) => index % Math.ceil(all.length / (count + 2)) === 0);
}

export function tickLabel(value: number, all: number[]): string {
  return format(Math.max(...all) >= 100_000 && value >= 1000 ? "~s" : ",~g")(value);
}
