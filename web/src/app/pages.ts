import { type ComponentType, lazy } from "react";
import { AlgorithmsPage } from "../pages/algorithms/AlgorithmsPage";

export interface Page {
  /** Its route is `#/id`. */
  id: string;
  title: string;
  Component: ComponentType;
  /** A page that is not in the navigation bar names the one it belongs under. */
  under?: string;
  /** A page of prose, which cannot be cut down to one figure for embedding. */
  reading?: boolean;
}

/** The first page opens by default, so it comes with the shell. Load the others with `onDemand`. */
export const PAGES: [Page, ...Page[]] = [
  { id: "algorithms", title: "Algorithms", Component: AlgorithmsPage },
  {
    id: "processors",
    title: "Processors",
    Component: onDemand("ProcessorsPage", () => import("../pages/processors/ProcessorsPage")),
  },
  {
    id: "hardware",
    title: "Hardware",
    Component: onDemand("HardwarePage", () => import("../pages/hardware/HardwarePage")),
  },
  {
    id: "benchmarks",
    title: "Benchmarks",
    Component: onDemand("BenchmarksPage", () => import("../pages/benchmarks/BenchmarksPage")),
  },
  {
    id: "learn",
    title: "Learn",
    reading: true,
    Component: onDemand("LearnPage", () => import("../pages/learn/LearnPage")),
  },
  {
    id: "exercises",
    title: "Exercises",
    under: "learn",
    Component: onDemand("ExercisesPage", () => import("../pages/exercises/ExercisesPage")),
  },
  {
    id: "experiments",
    title: "Look-ahead experiments",
    under: "benchmarks",
    Component: onDemand("ExperimentsPage", () => import("../pages/experiments/ExperimentsPage")),
  },
];

export function onDemand<Name extends string>(
  name: Name,
  load: () => Promise<Record<Name, ComponentType>>,
): ComponentType {
  return lazy<ComponentType>(async () => ({ default: (await load())[name] }));
}
