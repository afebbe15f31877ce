// Where each facet, tick, bar and mark of a chart goes. Text wraps and never shrinks.

import { max, pairs, range } from "d3-array";
import { scaleLinear } from "d3-scale";
import { type Box, boxAround, claim, TEXT_HEIGHT } from "../boxes";
import type { Size } from "../figure";
import { heightOf } from "../frame";
import { BOLD, textWidth, wrapText } from "../marks";
import { type Datum, isBars } from "./chart";
import { type Domain, type Scale, scaleOf, tickLabel, tickValues, valueLabel, xDomain, yDomains } from "./scales";
import type { StyledChart, StyledFacet, Trace } from "./styling";

export const TICK_SIZE = 11;
export const TITLE_SIZE = 11.5;
/** The share of a category's width that its bars fill. */
export const BAR_GROUP = 0.8;
const GUTTER = 12;
const FACET_ASPECT = 1.35;
const NARROWEST_FACET = 165;
const THICKEST_BAR = 48;
/** Thinner bars lose their pattern, so they lie down instead, where there is more room. */
const THINNEST_BAR = 5.5;
/** Across one line of the smallest type. */
const LINE = 12;

interface Tick {
  at: number;
  lines: string[];
}

export interface Placed<Detail = unknown> {
  datum: Datum<Detail>;
  /** The point, or the middle of its bar's end. */
  x: number;
  y: number;
  bar?: Box;
  /** The ends of its interval, from the bottom up. */
  whisker?: number[];
}

export interface Plot<Detail = unknown> {
  facet: StyledFacet<Detail>;
  /** The facet's whole cell, and the part of it inside the axes. */
  cell: Box;
  area: Box;
  /** The categories run down the left, and the values along the bottom. */
  lying: boolean;
  titles: { top: string[]; left: string[]; bottom: string[] };
  ticks: { left: Tick[]; bottom: Tick[] };
  traces: (Trace<Detail> & { placed: Placed<Detail>[] })[];
}

function gridColumns(count: number, { width, height }: Size): number {
  const misfit = (columns: number): number => {
    const rows = Math.ceil(count / columns);
    return Math.abs(Math.log(width / columns / (height / rows) / FACET_ASPECT)) + 0.4 * (rows * columns - count);
  };
  const most = Math.max(1, Math.min(count, Math.floor(width / NARROWEST_FACET)));
  return Array.from({ length: most }, (_, index) => index + 1).reduce((best, columns) =>
    misfit(columns) < misfit(best) ? columns : best,
  );
}

const share = (whole: number, parts: number): number => (whole - GUTTER * (parts - 1)) / parts;

export function layOutChart<Detail>(
  chart: StyledChart<Detail>,
  size: Size,
  columns = gridColumns(chart.facets.length, size),
): Plot<Detail>[] {
  const [width, height] = [share(size.width, columns), share(size.height, Math.ceil(chart.facets.length / columns))];
  const domains = yDomains(chart);
  const plots = (margins: number[]): Plot<Detail>[] =>
    chart.facets.map((facet, index) => {
      const cell = {
        x: (index % columns) * (width + GUTTER),
        y: Math.floor(index / columns) * (height + GUTTER),
        width,
        height,
      };
      return layOutFacet(chart, facet, cell, domains[index] ?? [0, 1], margins[index % columns] ?? 0);
    });
  const unaligned = plots([]);
  if (columns >= unaligned.length) return unaligned;
  // Axes above each other line up.
  return plots(
    range(columns).map(
      (column) => max(unaligned, ({ cell, area }, index) => (index % columns === column ? area.x - cell.x : 0)) ?? 0,
    ),
  );
}

/** On paper the width is given, and the chart takes the height that it needs. */
export function arrangement(chart: StyledChart, width: number): { columns: number; height: number } {
  const count = Math.max(1, chart.facets.length);
  const rows = Math.ceil(count / Math.max(1, Math.floor(width / (count > 2 ? NARROWEST_FACET : 230))));
  const columns = Math.ceil(count / rows);
  const plotHeight = Math.max(95, Math.min(270, 0.47 * share(width, columns)));
  const needs = layOutChart(chart, { width, height: rows * (plotHeight + 60) }, columns).map(
    ({ facet, cell, area, lying }) => {
      const lines =
        max(facet.categories ?? [], (name) => wrapText(name, TICK_SIZE, LYING_NAME_SHARE * cell.width).length) ?? 1;
      const pitch = Math.max(
        heightOf({ lines: Array(lines), size: TICK_SIZE }) + 3,
        ((chart.showsValues ? LINE : 9) * barSlots(chart, facet.traces).most) / BAR_GROUP,
      );
      return (
        cell.height -
        area.height +
        (lying
          ? Math.max(50, pitch * (facet.categories?.length ?? 1)) + 1
          : plotHeight + valueRoom(chart, facet, area.width).standing)
      );
    },
  );
  return { columns, height: Math.ceil(rows * (max(needs) ?? plotHeight) + GUTTER * (rows - 1)) };
}

const LYING_NAME_SHARE = 0.38;
const widest = (texts: string[], size = TICK_SIZE): number => max(texts, (text) => textWidth(text, size)) ?? 0;
const tall = (lines: string[], size = TITLE_SIZE): number => heightOf({ lines, size });

/** What the value labels need beyond the end of a bar, and whether a standing bar is too thin for them to lie level. */
export function valueRoom(
  chart: StyledChart,
  facet: StyledFacet,
  width: number,
): { standing: number; lying: number; turned: boolean } {
  if (!chart.showsValues) return { standing: 0, lying: 0, turned: false };
  const length =
    widest(
      facet.traces.flatMap(({ data }) => data.slice(0, 400).map(({ y }) => valueLabel(y))),
      10,
    ) + 5;
  const slot =
    (width / (facet.categories?.length ?? 1)) *
    (chart.mark === "bar" ? BAR_GROUP / barSlots(chart, facet.traces).most : 1);
  const turned = isBars(chart) && length - 3 > Math.min(slot, chart.mark === "bar" ? THICKEST_BAR : slot);
  return { standing: turned ? length : LINE + 2, lying: length, turned };
}

/** Bars lie down when their names, or they themselves, do not fit side by side. */
function mustLie(chart: StyledChart, { categories, traces }: StyledFacet, width: number): boolean {
  if (!categories) return false;
  const band = width / categories.length;
  const isCramped = (name: string): boolean =>
    widest(name.split(" ")) > band - 4 || wrapText(name, TICK_SIZE, band - 4).length > 3;
  const bar = (band * BAR_GROUP) / barSlots(chart, traces).most;
  return categories.some(isCramped) || (isBars(chart) && bar < (chart.showsValues ? LINE : THINNEST_BAR));
}

function layOutFacet<Detail>(
  chart: StyledChart<Detail>,
  facet: StyledFacet<Detail>,
  cell: Box,
  domain: Domain,
  leastMargin: number,
): Plot<Detail> {
  const { categories } = facet;
  const numbered = (values: number[]): string[] => values.map((value) => tickLabel(value, values));
  const standingValues = tickValues(domain, Math.max(3, Math.min(8, Math.floor(cell.height / 48))), chart.y.log);
  const yTitle = wrapText(facet.yLabel, TITLE_SIZE, Math.max(60, cell.height - 44));
  const lying = mustLie(chart, facet, cell.width - tall(yTitle) - widest(numbered(standingValues)) - 16);

  // Lying names say what they are, and the room is better spent on them.
  const leftTitle = lying
    ? categories?.every((name) => /^[\d,.]+$/.test(name))
      ? wrapText(chart.xLabel, TITLE_SIZE, Math.max(60, cell.height - 44))
      : []
    : yTitle;
  const lyingNames = categories?.map((name) => wrapText(name, TICK_SIZE, LYING_NAME_SHARE * cell.width)) ?? [];
  const left =
    cell.x + Math.max(leastMargin, tall(leftTitle) + 9 + widest(lying ? lyingNames.flat() : numbered(standingValues)));
  const width = Math.max(20, cell.x + cell.width - left - (lying ? 12 : 3));
  const names = lying
    ? lyingNames
    : (categories?.map((name) => wrapText(name, TICK_SIZE, width / categories.length - 4)) ?? []);
  const titles = {
    top: wrapText(facet.title, TITLE_SIZE * BOLD, cell.width),
    left: leftTitle,
    bottom: wrapText(lying ? facet.yLabel : chart.xLabel, TITLE_SIZE, cell.width),
  };
  const top = cell.y + tall(titles.top) + 7;
  const tickRoom = 6 + (max(lying ? [] : names, (lines) => tall(lines, TICK_SIZE)) ?? tall([""], TICK_SIZE));
  const area = {
    x: left,
    y: top,
    width,
    height: Math.max(20, cell.y + cell.height - tall(titles.bottom) - tickRoom - top),
  };
  const [right, bottom] = [left + width, top + area.height];

  const room = valueRoom(chart, facet, width);
  const value = scaleOf(chart.y, domain, lying ? [left, right - room.lying] : [bottom, top + room.standing]).clamp(
    true,
  );
  const inset = Math.min(16, width / 8);
  const place = categories
    ? scaleLinear([-0.5, categories.length - 0.5], lying ? [top, bottom] : [left, right])
    : scaleOf(chart.x, xDomain(chart, facet), [left + inset, right - inset]);
  const ticksOf = (scale: Scale, values: number[]): Tick[] =>
    values.map((each) => ({ at: scale(each), lines: [tickLabel(each, values)] }));
  const placeTicks = categories
    ? names.map((lines, index) => ({ at: place(index), lines }))
    : ticksOf(place, xTickValues(chart, facet, place));
  const valueTicks = ticksOf(
    value,
    lying ? tickValues(domain, Math.max(2, Math.floor(width / 60)), chart.y.log) : standingValues,
  );
  const [leftTicks, bottomTicks] = lying ? [placeTicks, valueTicks] : [valueTicks, placeTicks];
  const ticks = {
    left: thinned(leftTicks, cell, ({ at, lines }) =>
      boxAround(left, at, 1, (lines.length - 1) * TICK_SIZE * 1.33 + TICK_SIZE * TEXT_HEIGHT),
    ),
    bottom: thinned(bottomTicks, cell, ({ at, lines }) => boxAround(at, bottom, widest(lines) + 3, 1)),
  };
  return { facet, cell, area, lying, titles, ticks, traces: placedTraces(chart, facet, { place, value, lying }) };
}

/** Without the ticks whose labels would touch an earlier one, or leave the cell. */
function thinned(ticks: Tick[], cell: Box, boxOf: (tick: Tick) => Box): Tick[] {
  const taken: Box[] = [];
  return ticks.filter((tick) => claim([boxOf(tick)], cell, taken));
}

function placedTraces<Detail>(
  chart: StyledChart,
  { traces, categories }: StyledFacet<Detail>,
  { place, value, lying }: { place: Scale; value: Scale; lying: boolean },
): Plot<Detail>["traces"] {
  const slots = barSlots(chart, traces);
  const band = categories
    ? Math.abs(place(1) - place(0))
    : Math.min(
        THICKEST_BAR,
        ...pairs(
          [...new Set(traces.flatMap(({ data }) => data.map(({ x }) => place(x))))].sort((a, b) => a - b),
          (a, b) => b - a,
        ).slice(0, 1000),
      );
  const thickness = Math.min(THICKEST_BAR, (band * BAR_GROUP) / slots.most);
  const stacks = new Map<number, number>();
  const placedAt = (trace: Trace<Detail>, datum: Datum<Detail>): Placed<Detail> => {
    const below = stacks.get(datum.x) ?? 0;
    if (chart.mark === "stacked") stacks.set(datum.x, below + datum.y);
    const along = place(datum.x) + slots.offset(trace, datum.x) * thickness;
    const [foot, end] = [value(chart.y.log ? (value.domain()[0] ?? 0) : below), value(below + datum.y)];
    const [middle, length, across] = [(foot + end) / 2, Math.abs(end - foot), Math.max(1, thickness - 1.4)];
    return {
      datum,
      x: lying ? end : along,
      y: lying ? along : end,
      bar: isBars(chart)
        ? lying
          ? boxAround(middle, along, length, across)
          : boxAround(along, middle, across, length)
        : undefined,
      whisker: lying ? undefined : datum.interval?.map((bound) => value(Math.max(bound, value.domain()[0] ?? 0))),
    };
  };
  return traces.map((trace) => ({ ...trace, placed: trace.data.map((datum) => placedAt(trace, datum)) }));
}

/** Side-by-side bars: the most in one group, and each one's distance from its group's middle, in bars. */
export function barSlots(
  { mark }: StyledChart,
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

/** The sizes that were run, such as 160 and 192, read better than round numbers, if they all fit. */
function xTickValues(chart: StyledChart, facet: StyledFacet, x: Scale): number[] {
  const run = [...new Set(facet.traces.flatMap(({ data }) => data.map((datum) => datum.x)))].sort((a, b) => a - b);
  const apart = (value: number, index: number): boolean =>
    index === 0 || x(value) - x(run[index - 1] ?? 0) > textWidth(tickLabel(value, [value]), TICK_SIZE) + 4;
  const [from = 0, to = 0] = x.range();
  return run.every(Number.isInteger) && run.every(apart)
    ? run
    : tickValues(xDomain(chart, facet), Math.max(3, Math.floor((to - from) / 60)), chart.x.log);
}
