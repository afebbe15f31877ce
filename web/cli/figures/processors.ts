import * as processors from "../../generated/processors/processors";
import type { Figure } from "../../src/figures/figure";
import { rhombusFigure } from "../../src/figures/rhombus/rhombusFigure";
import { type Params, readView } from "../../src/link/format";
import { histogramFigure } from "../../src/pages/processors/figures/leakFigures";
import { profileFigure } from "../../src/pages/processors/figures/profileFigure";
import { sceneOf } from "../../src/pages/processors/figures/scene";
import { EXAMPLE, EXAMPLE_NAME, unpack } from "../../src/pages/processors/own/packing";
import { operandsOf, PROCESSORS_VIEW, subjectOf } from "../../src/pages/processors/view";
import { load } from "../core";
import { Mistake } from "../mistake";

/** The figure of the link's tab: the profile, the histogram of a check, or else the rhombus. */
export function figureOf(params: Params): Figure {
  const { view, damage } = readView(PROCESSORS_VIEW, params);
  if (damage) throw new Mistake(damage);
  const source = view.code ? unpack(view.code) : view.file === EXAMPLE_NAME ? EXAMPLE : undefined;
  if (view.program === "own" && source === undefined)
    throw new Mistake(`This link does not hold the code of ${view.file}.`);
  const core = load("processors", processors);
  core.choose(subjectOf(view), new TextEncoder().encode(source));
  if (view.tab === "check") {
    core.beginCheck({ secret: view.secret, cases: "", seed: 1 });
    while (core.continueCheck() < 1);
    return histogramFigure(core.checkReport());
  }
  core.beginRun(operandsOf(view));
  while (core.continueRun() !== undefined);
  const outline = core.outline();
  const shown = view.tab === "profile" ? undefined : sceneOf(outline, core.frame(view.step));
  return shown ? rhombusFigure(shown.scene) : profileFigure(outline);
}
