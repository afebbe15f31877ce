import * as experiments from "../../generated/experiments/experiments";
import type { Figure } from "../../src/figures/figure";
import { type Params, readView } from "../../src/link/format";
import { EXPERIMENTS } from "../../src/pages/experiments/catalogue";
import { intervalChart } from "../../src/pages/experiments/intervalChart";
import { EXPERIMENTS_VIEW } from "../../src/pages/experiments/view";
import { load } from "../core";
import { Mistake } from "../mistake";

/** Runs the linked experiment to its end. */
export async function figureOf(params: Params): Promise<Figure> {
  const { view, damage } = readView(EXPERIMENTS_VIEW, params);
  if (damage) throw new Mistake(damage);
  for await (const [report, progress] of EXPERIMENTS[view.table].run(view, load("experiments", experiments))) {
    if (progress === 1) return intervalChart(report(view).chart);
  }
  throw new Error("An experiment ends with a progress of 1.");
}
