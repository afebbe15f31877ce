// From points to a chart: series, facets, ratios and caveats.

import { group } from "d3-array";
import type { Chart, Facet } from "../figures/chart/chart";
import { counted } from "../ui/format";
import {
  CATEGORIES,
  isMetric,
  labelOf,
  type Point,
  type Provenance,
  provenanceOf,
  quantityOf,
  read,
  SETTING_PREFIX,
} from "./point";
import type { BenchmarksView } from "./view";

const MOST_SERIES = 14;
const MOST_FACETS = 12;
const MOST_CATEGORIES = 40;
const OTHERS = "All others";

/** One plotted value. */
export interface Entry extends Provenance {
  point: Point;
  series: string;
  facet: string;
  x: string | number;
  metric: string;
  value: number;
  /** To the baseline, if there is one. */
  ratio?: number;
}

interface Heading {
  name: string;
  title?: string;
  /** What is known to be amiss already. */
  caveats?: string[];
}

export function metricsOfView({ y, secondY }: BenchmarksView): string[] {
  return [...new Set([y, ...secondY.split("\n")])].filter(isMetric);
}

export function shape(
  view: BenchmarksView,
  points: Point[],
  { name, title, caveats: known = [] }: Heading,
): Chart<Entry> {
  const caveats = [...known];
  const metrics = metricsOfView(view);
  const all: Entry[] = [];
  let lost = 0;
  for (const point of points) {
    const before = all.length;
    for (const metric of metrics) all.push(...entriesOf(view, point, metric));
    // A paper's row without the metric was not asked for. A run or a row of the user's was.
    if (all.length === before && point.origin !== "published") lost++;
  }
  if (lost > 0 && lost < points.length)
    caveats.push(`Left out for want of a value on either axis: ${counted(lost, "result")}.`);
  let entries = limitSeries(numberRepeats(view, tellApart(view, all)), caveats);

  const relative = entries.some(({ series }) => series === view.baseline);
  if (relative) entries = asRatios(entries, view.baseline, caveats);
  else if (view.baseline && entries.length > 0)
    caveats.push(`There is no ratio to ${view.baseline}, which has no value in this chart.`);

  const categorical = view.mark === "bar" || view.mark === "stacked" || entries.some(({ x }) => typeof x === "string");
  const hidden = view.hidden.split("\n");
  const groups = [...group(entries, ({ facet, metric }) => `${metric} ${facet}`).values()];
  if (groups.length > MOST_FACETS) caveats.push(`Only the first ${MOST_FACETS} of ${groups.length} facets are drawn.`);
  const facets = groups.slice(0, MOST_FACETS).map((members): Facet<Entry> => {
    const { facet = "", metric = view.y } = members[0] ?? {};
    const xs = categorical ? categoriesOf(members, caveats) : undefined;
    const data = members
      .map((entry) => {
        const x = xs ? xs.indexOf(entry.x) : Number(entry.x);
        return { x, y: entry.ratio ?? entry.value, series: entry.series, origin: entry.origin, detail: entry };
      })
      .filter(({ x }) => x >= 0);
    const heading = [relative && metrics.length > 1 ? plainLabel(metric) : "", facet].filter(Boolean).join(", ");
    return {
      title: heading,
      yLabel: relative ? `Ratio to ${view.baseline}` : labelOf(metric),
      categories: xs?.map(String),
      data,
    };
  });

  return {
    name,
    title:
      title ??
      `${new Intl.ListFormat("en-GB").format(metrics.map((metric, index) => (index > 0 ? inSentence(metric) : plainLabel(metric))))} ${view.x === "method" ? "by" : "against"} ${inSentence(view.x)}`,
    caption:
      [
        ...new Set([
          ...unlikeThings(
            view,
            groups.map((members) => members.filter(({ series }) => !hidden.includes(series))),
          ),
          ...caveats,
        ]),
      ].join(" ") || undefined,
    mark: view.mark,
    xLabel: labelOf(view.x),
    logX: view.logX,
    logY: view.logY,
    pareto: view.pareto && !categorical,
    hidden,
    facets,
  };
}

function plainLabel(key: string): string {
  return isMetric(key) ? quantityOf(key).label : labelOf(key);
}

function inSentence(key: string): string {
  return plainLabel(key).replace(/^[A-Z](?![A-Z])/, (first) => first.toLowerCase());
}

/** A value of `key` as a legend or heading shows it. */
function named(point: Point, key: string): string {
  const value = read(point, key);
  if (value === undefined || value === "") return "";
  if (key.startsWith(SETTING_PREFIX)) return `${key.slice(SETTING_PREFIX.length)} = ${value}`;
  return isMetric(key) ? `${value} ${quantityOf(key).unit || quantityOf(key).label}` : String(value);
}

function entriesOf(view: BenchmarksView, point: Point, metric: string): Entry[] {
  const [x, value] = [read(point, view.x), read(point, metric)];
  if (x === undefined || typeof value !== "number") return [];
  const { origin, paper, source } = provenanceOf(point, metric, view.x);
  const facet = view.facet && named(point, view.facet);
  const entry = (series: string, value: number): Entry => ({
    origin,
    paper,
    source,
    point,
    series,
    facet,
    x,
    metric,
    value,
  });
  if (view.series !== "class") return [entry(named(point, view.series) || point.method, value)];
  return metric === "cycles" ? (point.parts ?? []).map(({ label, cycles }) => entry(label, cycles)) : [];
}

/** Where a series has several values at one x, whatever else differs between them joins its name. */
function tellApart(view: BenchmarksView, entries: Entry[]): Entry[] {
  if (view.mark === "scatter") return entries;
  const candidates = [
    ...Object.keys(CATEGORIES),
    "bits",
    ...Object.keys(view.sweep).map((key) => SETTING_PREFIX + key),
  ].filter((key) => key !== view.x);
  const splits = new Map<string, Set<string>>();
  for (const [first, ...rest] of group(entries, ({ series, origin, facet, metric, x }) =>
    [series, origin, facet, metric, x].join("\n"),
  ).values()) {
    if (!first || rest.length === 0) continue;
    const differing = candidates.filter((key) => rest.some(({ point }) => read(point, key) !== read(first.point, key)));
    splits.set(first.series, new Set([...(splits.get(first.series) ?? []), ...differing]));
  }
  if (splits.size === 0) return entries;
  return entries.map((entry) => {
    const details = [...(splits.get(entry.series) ?? [])].map((key) => named(entry.point, key)).filter(Boolean);
    return details.length > 0 ? { ...entry, series: [entry.series, ...details].join(", ") } : entry;
  });
}

/** Rows of the user's that nothing tells apart would cover each other, so each repeat gets a series of its own. */
function numberRepeats(view: BenchmarksView, entries: Entry[]): Entry[] {
  if (view.mark === "scatter") return entries;
  const seen = new Map<string, number>();
  return entries.map((entry) => {
    if (entry.origin !== "imported") return entry;
    const place = [entry.series, entry.facet, entry.metric, entry.x].join("\n");
    const count = (seen.get(place) ?? 0) + 1;
    seen.set(place, count);
    return count === 1 ? entry : { ...entry, series: `${entry.series} (${count})` };
  });
}

/** The user's come first, and so are the last to be merged. */
function limitSeries(entries: Entry[], caveats: string[]): Entry[] {
  const labels = [...new Set(entries.map(({ series }) => series))];
  if (labels.length <= MOST_SERIES) return entries;
  const kept = new Set(labels.slice(0, MOST_SERIES - 1));
  caveats.push(`${labels.length - kept.size} further series are drawn as one.`);
  return entries.map((entry) => (kept.has(entry.series) ? entry : { ...entry, series: OTHERS }));
}

/** If the baseline has both a measured and a published value, the measured one is used. */
function asRatios(entries: Entry[], baseline: string, caveats: string[]): Entry[] {
  const place = ({ facet, metric, x }: Entry): string => [facet, metric, x].join("\n");
  const own = entries.filter(({ series, value }) => series === baseline && value > 0);
  const bases = new Map(
    [...own, ...own.filter(({ origin }) => origin === "measured")].map((entry) => [place(entry), entry.value]),
  );
  const comparable = entries.filter((entry) => bases.has(place(entry)));
  const without = [...new Set(entries.filter((entry) => !bases.has(place(entry))).map(({ x }) => x))];
  if (without.length > 0)
    caveats.push(
      `${baseline} has no value above zero at ${without.slice(0, 4).join(", ")}${without.length > 4 ? ", …" : ""}, so there is no ratio for ${counted(entries.length - comparable.length, "point")}.`,
    );
  return comparable.map((entry) => ({ ...entry, ratio: entry.value / (bases.get(place(entry)) ?? 1) }));
}

function categoriesOf(entries: Entry[], caveats: string[]): (string | number)[] {
  const xs = [...new Set(entries.map(({ x }) => x))];
  if (xs.every((x) => typeof x === "number")) xs.sort((a, b) => Number(a) - Number(b));
  if (xs.length > MOST_CATEGORIES)
    caveats.push(`Only the first ${MOST_CATEGORIES} groups are drawn; a scatter chart shows any number.`);
  return xs.slice(0, MOST_CATEGORIES);
}

/** A facet that mixes devices or fields says so, unless its x axis already sets them apart. */
function unlikeThings(view: BenchmarksView, facets: Entry[][]): string[] {
  return (["device", "field", "operation"] as const).flatMap((key) =>
    facets.flatMap((entries) => {
      const samples = new Map<string, Point>();
      for (const { point } of entries) if (point[key]) samples.set(point[key], point);
      const values = [...samples.values()].map((point) => read(point, key));
      if (values.length < 2 || (view.x === key && key !== "device")) return [];
      return [
        `Caution: this compares unlike ${key}s (${values.slice(0, 4).join(", ")}${values.length > 4 ? ", …" : ""}).`,
      ];
    }),
  );
}
