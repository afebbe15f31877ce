import { group } from "d3-array";
import type { Tone } from "../../../generated/algorithms/algorithms";
import type { LegendItem } from "../figure";

export const ORIGINS = ["measured", "published", "modelled", "imported"] as const;
export type Origin = (typeof ORIGINS)[number];

/** Colour tells the series apart, and the mark says where a number came from. */
export const ORIGIN_MARKS: Record<Origin, Pick<LegendItem, "shape" | "hollow">> = {
  measured: { shape: "circle" },
  published: { shape: "square", hollow: true },
  modelled: { shape: "diamond", hollow: true },
  imported: { shape: "triangle" },
};

export interface Series {
  label: string;
  tone: Tone;
  /** A second cue for lines, which survives printing in grey. */
  dash: string;
}

/** `Detail` is whatever the page wants back when the datum is pointed at. */
export interface Datum<Detail = unknown> {
  /** A value, or an index into the categories. */
  x: number;
  y: number;
  /** A confidence interval around y. */
  interval?: [low: number, high: number];
  series: Series;
  origin: Origin;
  detail: Detail;
}

export interface Facet<Detail = unknown> {
  title: string;
  yLabel: string;
  /** If x is not a quantity. */
  categories?: string[];
  data: Datum<Detail>[];
}

export interface Chart<Detail = unknown> {
  name: string;
  title: string;
  caption?: string;
  mark: "line" | "bar" | "stacked" | "scatter";
  xLabel: string;
  logX: boolean;
  logY: boolean;
  /** Join the points that no other beats in both x and y. */
  pareto: boolean;
  series: Series[];
  facets: Facet<Detail>[];
}

const TONES: Tone[] = ["blue", "orange", "green", "pink", "sky", "vermillion", "ink"];
const DASHES = ["", "6 3", "1.5 3", "9 3 2 3", "3 3"];

export function nthSeries(label: string, index: number): Series {
  return { label, tone: TONES[index % TONES.length] ?? "ink", dash: DASHES[index % DASHES.length] ?? "" };
}

/** What is drawn as one line, or as one bar of each group. Its data ascend in x. */
export interface Trace<Detail = unknown> {
  series: Series;
  origin: Origin;
  data: Datum<Detail>[];
}

export function tracesOf<Detail>({ series }: Chart<Detail>, { data }: Facet<Detail>): Trace<Detail>[] {
  const grouped = group(
    data,
    (datum) => datum.series,
    (datum) => datum.origin,
  );
  return series.flatMap((each) =>
    ORIGINS.flatMap((origin) => {
      const members = grouped.get(each)?.get(origin);
      return members ? [{ series: each, origin, data: members.sort((a, b) => a.x - b.x) }] : [];
    }),
  );
}

export function paretoFront<T extends { x: number; y: number }>(data: T[]): T[] {
  const front: T[] = [];
  for (const datum of data.toSorted((a, b) => a.x - b.x || a.y - b.y)) {
    if (datum.y < (front.at(-1)?.y ?? Infinity)) front.push(datum);
  }
  return front;
}

export function legendOf({ series, facets, mark, pareto }: Chart): LegendItem[] {
  const origins = ORIGINS.filter((origin) => facets.some(({ data }) => data.some((datum) => datum.origin === origin)));
  return [
    ...series.map(
      ({ label, tone, dash }): LegendItem => ({
        label,
        tone,
        shape: "square",
        dash: mark === "line" ? dash : undefined,
      }),
    ),
    ...origins.map((origin): LegendItem => ({ label: origin, tone: "ink", ...ORIGIN_MARKS[origin] })),
    ...(pareto ? [{ label: "Pareto front", tone: "ink", shape: "square", dash: PARETO_DASH } as const] : []),
  ];
}

export const PARETO_DASH = "4 3";
