import { type ReactNode, useMemo } from "react";
import { useExportable } from "../../export/registry";
import { ChartBox } from "../../figures/chart/ChartBox";
import type { Datum } from "../../figures/chart/chart";
import { keyOf, legendName, seriesOf } from "../../figures/chart/series";
import { useChartLook } from "../../figures/chart/useChartLook";
import { JobStatus } from "../../jobs/JobStatus";
import { baselineOf, comparisonTable } from "../../results/comparisonTable";
import { labelOf } from "../../results/point";
import { tableOf } from "../../results/rows";
import type { Scene } from "../../results/scene";
import type { Entry } from "../../results/shape";
import { RefusalNote, SelectField } from "../../ui/Field";
import { precise } from "../../ui/format";
import { SortableTable } from "./SortableTable";
import type { Sweep } from "./useSweep";

export function ChartStage({ sweep: { scene, jobs, refusal } }: { sweep: Sweep }): ReactNode {
  if (!scene || scene.chart.facets.length === 0) {
    return (
      <>
        <div className="figure-box placeholder">
          {refusal ? (
            <RefusalNote refusal={refusal} />
          ) : (
            !jobs.running && <p>Nothing to chart: none of the chosen results has both of these axes.</p>
          )}
        </div>
        {!refusal && <JobStatus jobs={jobs} />}
      </>
    );
  }
  return (
    <>
      <ChartBox
        chart={scene.chart}
        describe={(datum) => <Tip datum={datum} xLabel={scene.chart.xLabel} />}
        linkOf={({ detail }) => detail.point.link}
      />
      {refusal && !refusal.field && <RefusalNote refusal={refusal} />}
      <JobStatus jobs={jobs} />
      <Tables scene={scene} />
    </>
  );
}

/** Shows the chart's values, and offers them as a paper's table too. */
function Tables({ scene: { view, chart, absolute } }: { scene: Scene }): ReactNode {
  const [look, restyle] = useChartLook(chart);
  const series = useMemo(() => seriesOf(chart, look), [chart, look]);
  const { entries, table } = useMemo(() => {
    const names = new Map(series.filter(({ shown }) => shown).map(({ key, name }) => [key, name]));
    const entries: Entry[] = [];
    for (const { data } of chart.facets)
      for (const datum of data) {
        const name = names.get(keyOf(datum));
        if (name !== undefined) entries.push(name === datum.series ? datum.detail : { ...datum.detail, series: name });
      }
    return { entries, table: tableOf(view, entries, chart.name, chart.title) };
  }, [view, chart, series]);
  useExportable({
    kind: "table",
    title: "Comparison table, for a paper",
    table: () => comparisonTable(absolute(), look, view.baseline),
    options: (
      <SelectField
        label="With ratios to"
        value={baselineOf(series, look, view.baseline)?.key ?? ""}
        choices={[
          { value: "", label: "None" },
          ...series.map((each) => ({ value: each.key, label: legendName(each) })),
        ]}
        hint="Its rows are named, ordered and shown as the chart's series are."
        onChange={(baseline) => restyle({ baseline })}
      />
    ),
  });
  return (
    <SortableTable
      table={table}
      className="chart-table"
      action={(row) => {
        const link = entries[row]?.point.link;
        return link && <a href={link}>Open run</a>;
      }}
    />
  );
}

function Tip({ datum: { detail }, xLabel }: { datum: Datum<Entry>; xLabel: string }): ReactNode {
  const { series, point, x, metric, value, ratio, origin, source } = detail;
  return (
    <>
      <strong>{series}</strong>
      <p className="hint">
        {[point.device, point.field, ...Object.entries(point.settings ?? {}).map((entry) => entry.join(" = "))]
          .filter(Boolean)
          .join(" · ")}
      </p>
      <p>
        {xLabel}: {typeof x === "number" ? precise(x) : x}
      </p>
      <p>
        {labelOf(metric)}: <strong>{precise(value)}</strong>
        {ratio !== undefined && ` (× ${ratio.toFixed(3)})`}
      </p>
      <p className="hint">
        {origin}: {source}.{point.link && " Click to open this run."}
      </p>
    </>
  );
}
