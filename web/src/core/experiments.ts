import type * as Api from "../../generated/experiments/experiments";
import { Core } from "./client";

export type * from "../../generated/experiments/experiments";

export const experiments = new Core<typeof Api>(
  () => new Worker(new URL("./experiments.worker.ts", import.meta.url), { type: "module" }),
);
