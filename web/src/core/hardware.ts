import type * as Api from "../../generated/hardware/hardware";
import { Core } from "./client";

export type * from "../../generated/hardware/hardware";

export const hardware = new Core<typeof Api>(
  () => new Worker(new URL("./hardware.worker.ts", import.meta.url), { type: "module" }),
);
