import type * as Api from "../../generated/processors/processors";
import { Core } from "./client";

export type * from "../../generated/processors/processors";

export const processors = new Core<typeof Api>(
  () => new Worker(new URL("./processors.worker.ts", import.meta.url), { type: "module" }),
);
