import { escapeTex } from "../../export/tex";
import { dashStyle, markStyle } from "../../export/tikz";
import type { Canvas, TikzPicture } from "../figure";
import { round } from "../marks";
import { type Chart, type Facet, ORIGIN_MARKS, PARETO_DASH, paretoFront, tracesOf } from "./chart";
import { BAR_GROUP, barSlots, gridColumns, tickLabel, tickValues, yDomains } from "./layout";

/** In points, around each facet's axes, for its ticks and labels. */
const MARGIN = { across: 52, down: 44 };
/** Points across one character of a tick label. */
const CHARACTER = 3.8;

export function chartTikz(chart: Chart, { width, height, relabel }: Canvas): TikzPicture {
  const columns = gridColumns(chart.facets.length, { width, height });
  const rows = Math.ceil(chart.facets.length / columns);
  const plotWidth = round(width / columns - MARGIN.across);
  const text = (label: string): string => `{${escapeTex(relabel(label))}}`;
  const domains = yDomains(chart);

  const categoryOptions = (categories: string[]): string[] => {
    const band = plotWidth / categories.length;
    const fits = categories.flatMap((name) => name.split(/[ -]/)).every((word) => word.length * CHARACTER < band);
    return [
      `xmin=-0.5, xmax=${categories.length - 0.5}, xtick={${categories.map((_, index) => index)}}, xticklabels={${categories.map(text)}}`,
      `xticklabel style={${fits ? `align=center, text width=${round(band)}pt, inner xsep=0` : "rotate=60, anchor=east"}}`,
    ];
  };
  const facets = chart.facets.flatMap((facet, index) => {
    const [low, high] = domains[index] ?? [0, 1];
    const ticks = tickValues([low, high], 4, chart.logY);
    const options = [
      `title=${text(facet.title)}, xlabel=${text(chart.xLabel)}, ylabel=${text(facet.yLabel)}`,
      `ymin=${number(low)}, ymax=${number(high)}, ytick={${ticks.map(number)}}, yticklabels={${ticks.map((tick) => `{${escapeTex(tickLabel(tick, ticks))}}`)}}`,
      ...(chart.logY ? ["ymode=log, log origin=infty"] : []),
      ...(facet.categories
        ? categoryOptions(facet.categories)
        : chart.logX
          ? ["xmode=log, log ticks with fixed point"]
          : []),
      ...(chart.mark === "stacked" ? ["ybar stacked"] : []),
    ];
    return [`  \\nextgroupplot[${options.join(",\n    ")}]`, ...plots(chart, facet)];
  });

  const style = [
    `group style={group size=${columns} by ${rows}, horizontal sep=${MARGIN.across - 4}pt, vertical sep=${MARGIN.down + 4}pt}`,
    `scale only axis, width=${plotWidth}pt, height=${round(Math.max(50, height / rows - MARGIN.down))}pt`,
    "axis lines*=left, ymajorgrids, grid style={mmgrid}, tick align=outside",
    "tick label style={font=\\scriptsize}, label style={font=\\scriptsize}, title style={font=\\scriptsize\\bfseries, yshift=-2pt}",
    "scaled ticks=false",
  ];
  return {
    preamble: "\\usepackage{pgfplots}\\usepgfplotslibrary{groupplots}\\pgfplotsset{compat=1.16}",
    body: [
      "\\begin{tikzpicture}[mark size=1.7pt]",
      `\\begin{groupplot}[${style.join(",\n    ")}]`,
      ...facets,
      "\\end{groupplot}",
      "\\end{tikzpicture}",
    ].join("\n"),
  };
}

function plots(chart: Chart, facet: Facet): string[] {
  const traces = tracesOf(chart, facet);
  const slots = barSlots(chart, traces);
  const barWidth = BAR_GROUP / slots.most;
  const plot = (options: string, data: { x: number; y: number }[], comment: string): string =>
    `  % ${comment.replace(/\s+/g, " ")}\n  \\addplot[${options}] coordinates {${data.map(({ x, y }) => `(${number(x)},${number(y)})`).join(" ")}};`;

  const drawn = traces.flatMap((trace) => {
    const { series, origin } = trace;
    const [colour, comment, marks] = [`mm${series.tone}`, `${series.label}, ${origin}`, ORIGIN_MARKS[origin]];
    const bars = `bar width=${number(barWidth * 0.92)}, draw=${colour}, fill=${colour}${marks.hollow ? "!45" : ""}`;
    const data = trace.data.map(({ x, y }) => ({ x: x + slots.offset(trace, x) * barWidth, y }));
    const line = chart.mark === "line" ? `${colour}, semithick, ${dashStyle(series.dash)}` : "only marks";
    if (chart.mark === "stacked") {
      const filled = (facet.categories ?? []).map((_, x) => ({ x, y: data.find((datum) => datum.x === x)?.y ?? 0 }));
      return [plot(bars, filled, comment)];
    }
    if (chart.mark === "bar")
      return [
        plot(`ybar, ${bars}`, data, comment),
        plot(`only marks, mark size=1.2pt, ${markStyle({ tone: "ink", ...marks })}`, data, "Its origin"),
      ];
    const whiskers = trace.data.flatMap(({ x, interval: [low = 0, high = 0] = [] }) =>
      low < high
        ? [
            plot(
              `${colour}, mark=-`,
              [low, high].map((y) => ({ x, y })),
              "Its interval",
            ),
          ]
        : [],
    );
    return [plot(`${line}, ${markStyle({ tone: series.tone, ...marks })}`, data, comment), ...whiskers];
  });
  return chart.pareto
    ? [plot(`mmink, ${dashStyle(PARETO_DASH)}`, paretoFront(facet.data), "Pareto front"), ...drawn]
    : drawn;
}

function number(value: number): string {
  return String(Number(value.toPrecision(10)));
}
