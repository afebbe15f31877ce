// Puts Rust for wasm32, wasm-pack and wasm-bindgen on PATH: those already there, else from rustup,
// else from conda-forge. Tools are cached outside the checkout, so a fresh clone finds them again.

import { existsSync, readFileSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { announce, findProgram, output, putFirstOnPath, run, succeeds, TaskFailure } from "./shell";

export const WASM_TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96.0";
const CACHE =
  process.env.MODMUL_LAB_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "modmul-lab");
const CONDA_PREFIX = join(CACHE, `rust-${CONDA_RUST}`);

export function ensureToolchain(): void {
  ensureRust();
  ensureWasmPack();

  // The command must match the crate exactly. Its default features would also build a TLS stack.
  const version = captured("Cargo.lock", /name = "wasm-bindgen"\s+version = "(.+)"/);
  ensureCargoTool(`wasm-bindgen-${version}`, () => output("wasm-bindgen", "--version") === `wasm-bindgen ${version}`, [
    ...["wasm-bindgen-cli", "--version", version, "--no-default-features", "--bin", "wasm-bindgen"],
  ]);
}

function ensureRust(): void {
  if (rustIsReady() && findProgram("wasm-pack")) return;
  putFirstOnPath(condaPrograms(CONDA_PREFIX));
  if (rustIsReady()) return;
  if (findProgram("rustup") && rustIsRecent()) {
    announce("Adding Rust's WebAssembly target with rustup");
    if (succeeds("rustup", ["target", "add", WASM_TARGET], { stdio: "ignore", timeout: 180_000 }) && rustIsReady())
      return;
    console.log("  rustup could not fetch it.");
  }
  const packages = [`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`, "wasm-pack"];
  if (installWithConda(CONDA_PREFIX, packages) && rustIsReady()) return;
  throw new TaskFailure(
    `Modmul Lab needs Rust ${oldestRust()} or later with the ${WASM_TARGET} target.\n` +
      "Install rustup from https://rustup.rs (or run `rustup update`), or install micromamba, and try again.",
  );
}

/** A ready-made build takes seconds, where building it takes minutes. */
function ensureWasmPack(): void {
  const isReady = (): boolean => findProgram("wasm-pack") !== undefined;
  if (isReady()) return;
  const prefix = join(CACHE, "wasm-pack-conda");
  putFirstOnPath(condaPrograms(prefix));
  if (!isReady()) installWithConda(prefix, ["wasm-pack"]);
  ensureCargoTool("wasm-pack", isReady, ["wasm-pack", "--locked"]);
}

function installWithConda(prefix: string, packages: string[]): boolean {
  const conda = ["micromamba", "mamba", "conda"].find(findProgram);
  if (!conda) return false;
  announce(`Installing ${packages.join(", ")} from conda-forge into ${prefix}`);
  rmSync(prefix, { recursive: true, force: true });
  return succeeds(conda, ["create", "--yes", "--quiet", "--prefix", prefix, "--channel", "conda-forge", ...packages]);
}

function condaPrograms(prefix: string): string {
  return join(prefix, process.platform === "win32" ? "Library/bin" : "bin");
}

function rustIsReady(): boolean {
  const libraries = output("rustc", "--print", "target-libdir", "--target", WASM_TARGET);
  return libraries !== undefined && existsSync(libraries) && rustIsRecent();
}

function rustIsRecent(): boolean {
  const version = output("rustc", "--version")?.split(" ")[1] ?? "0";
  return version.localeCompare(oldestRust(), "en", { numeric: true }) >= 0;
}

function oldestRust(): string {
  return captured("Cargo.toml", /rust-version = "(.+)"/);
}

function ensureCargoTool(name: string, isReady: () => boolean, installArgs: string[]): void {
  if (isReady()) return;
  const root = join(CACHE, name);
  putFirstOnPath(join(root, "bin"));
  if (isReady()) return;
  announce(`Building ${name} into ${root}. This happens once`);
  // It runs for a moment only, so it is built in the quickest way.
  run("cargo", "install", ...installArgs, "--debug", "--config", "profile.dev.debug=false", "--root", root);
}

function captured(file: string, pattern: RegExp): string {
  const found = pattern.exec(readFileSync(file, "utf8"))?.[1];
  if (!found) throw new TaskFailure(`${file} has nothing that matches ${pattern}.`);
  return found;
}
