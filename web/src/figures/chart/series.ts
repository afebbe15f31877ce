// Gives each series a look of its own, in colour and in grey, and applies what the user has chosen.

import type { Tone } from "../../../generated/algorithms/algorithms";
import { type Look, oneOf } from "../look";
import { PATTERNS, type Pattern, SHAPES, type Shape } from "../marks";
import { type Chart, type Datum, isBars, ORIGINS, type Origin } from "./chart";

export const TONES = ["blue", "orange", "green", "pink", "sky", "ink", "vermillion"] as const satisfies Tone[];
export const DASHES = { solid: "", dashed: "6 3", dotted: "1.5 2.5", "dash-dot": "8 3 2 3", short: "3 3" };
type Dash = keyof typeof DASHES;
const DASH_NAMES = Object.keys(DASHES) as Dash[];

/** What the first of the user's own series gets, and no other. */
const STANDOUT = { tone: "vermillion", shape: "star" } as const;
/** After a name, as papers mark the figures that they quote. */
const ORIGIN_SIGNS: Record<Origin, string> = { imported: "", measured: "", published: "†", modelled: "‡" };

/** The data of one label and one origin: one line, or one bar of each group. */
export interface Series {
  /** What a look calls it. */
  key: string;
  /** As in its data. */
  label: string;
  /** As the user has named it. */
  name: string;
  origin: Origin;
  shown: boolean;
  tone: Tone;
  shape: Shape;
  hollow: boolean;
  dash: Dash;
  pattern: Pattern;
}

export function keyOf({ series, origin }: Pick<Datum, "series" | "origin">): string {
  return origin === "measured" ? series : `${series} (${origin})`;
}

export function legendName({ name, origin }: Series): string {
  return `${name}${ORIGIN_SIGNS[origin]}`;
}

/** In the order of the legend. Switching one off does not change the looks of the others. */
export function seriesOf(chart: Chart, look: Look): Series[] {
  const found = new Map<string, Datum>();
  for (const { data } of chart.facets)
    for (const datum of data) if (!found.has(keyOf(datum))) found.set(keyOf(datum), datum);
  const labels = [...new Set([...found.values()].map(({ series }) => series))];
  const isOwn = ({ origin }: Datum): number => Number(origin === "imported");
  const firsts = [...found.values()].sort(
    (a, b) =>
      isOwn(b) - isOwn(a) ||
      labels.indexOf(a.series) - labels.indexOf(b.series) ||
      ORIGINS.indexOf(a.origin) - ORIGINS.indexOf(b.origin),
  );
  const isShown = ({ series }: Datum): number => Number(!chart.hidden?.includes(series));
  // Those on show come first to the plainest looks.
  const looks = defaultLooks(
    firsts.toSorted((a, b) => isShown(b) - isShown(a)),
    isBars(chart),
  );
  const order = look.order?.split("\n") ?? [];
  const rank = ({ key }: Series): number => (order.includes(key) ? order.indexOf(key) : order.length);
  return firsts
    .map((datum): Series => {
      const [key, usual] = [keyOf(datum), looks.get(datum) as SeriesLook];
      const chosen = (aspect: string): string | undefined => look[`${aspect}.${key}`];
      return {
        key,
        label: datum.series,
        name: chosen("name") ?? datum.series,
        origin: datum.origin,
        shown: (chosen("shown") ?? String(isShown(datum))) === "1",
        tone: oneOf(TONES, chosen("tone")) ?? usual.tone,
        shape: oneOf(SHAPES, chosen("shape")) ?? usual.shape,
        hollow: (chosen("hollow") ?? String(Number(usual.hollow))) === "1",
        dash: oneOf(DASH_NAMES, chosen("dash")) ?? usual.dash,
        pattern: oneOf(PATTERNS, chosen("pattern")) ?? usual.pattern,
      };
    })
    .sort((a, b) => rank(a) - rank(b));
}

type SeriesLook = Pick<Series, "tone" | "shape" | "hollow" | "dash" | "pattern">;

/**
 * Colour, shape and dash follow the label, so that a paper's figure and our run of it are seen to belong together.
 * What we did not measure is hollow, and beside the user's own bars all others are. Grey loses the colour, so
 * no two share both their fill and their shape or pattern.
 */
function defaultLooks(firsts: Datum[], bars: boolean): Map<Datum, SeriesLook> {
  const hasOwn = firsts.some(({ origin }) => origin === "imported");
  const labelOf = ({ series, origin }: Datum): string => (origin === "imported" ? `own ${series}` : series);
  const labels = [...new Set(firsts.map(labelOf))];
  const tones = TONES.filter((tone) => !hasOwn || tone !== STANDOUT.tone);
  const taken = new Set<string>();
  const firstFree = <T>(choices: readonly T[], from: number, wanted: boolean): [T, boolean] => {
    const turned = choices.map((_, index) => choices[(from + index) % choices.length] as T);
    const all = [wanted, !wanted].flatMap((hollow) => turned.map((choice): [T, boolean] => [choice, hollow]));
    const free = all.find((each) => !taken.has(String(each))) ?? (all[0] as [T, boolean]);
    taken.add(String(free));
    return free;
  };
  return new Map(
    firsts.map((datum) => {
      const rank = labels.indexOf(labelOf(datum));
      const index = rank - Number(hasOwn);
      const isQuiet = datum.origin !== "imported" && (datum.origin !== "measured" || (bars && hasOwn));
      const [shape, hollowMark] = firstFree(SHAPES, index < 0 ? SHAPES.indexOf(STANDOUT.shape) : index, isQuiet);
      const [pattern, hollowBar] = firstFree(PATTERNS, 0, isQuiet);
      const tone = index < 0 ? STANDOUT.tone : (tones[index % tones.length] ?? "ink");
      return [
        datum,
        {
          tone,
          shape,
          pattern,
          hollow: bars ? hollowBar : hollowMark,
          dash: DASH_NAMES[rank % DASH_NAMES.length] ?? "solid",
        },
      ];
    }),
  );
}

/** Says where the numbers came from. */
export function originNote(shown: Series[]): string {
  const has = (origin: Origin): boolean => shown.some((series) => series.origin === origin);
  const measured = shown.filter(({ origin }) => origin === "measured").map(({ name }) => name);
  const who = has("imported")
    ? `${measured.join(", ")}: measured`
    : measured.length < shown.length
      ? "Unmarked: measured"
      : "Measured";
  return [
    has("published") && `${ORIGIN_SIGNS.published} Published.`,
    has("modelled") && `${ORIGIN_SIGNS.modelled} Modelled.`,
    has("measured") && (who.includes("Modmul Lab") ? `${who}.` : `${who} in Modmul Lab.`),
  ]
    .filter(Boolean)
    .join(" ");
}
