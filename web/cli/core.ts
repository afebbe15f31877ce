import { readFileSync } from "node:fs";

interface WasmModule {
  initSync(options: { module: BufferSource }): unknown;
}

/** Starts one of the WASM modules that the page runs too: `load("hardware", hardware)`. */
export function load<Module extends WasmModule>(name: string, module: Module): Module {
  module.initSync({ module: readFileSync(new URL(`${name}_bg.wasm`, import.meta.url)) });
  return module;
}
