import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** A failure that the user can act on, so it is printed without a stack trace. */
export class TaskFailure extends Error {}

const WINDOWS = process.platform === "win32";

export function announce(activity: string): void {
  console.log(`▸ ${activity}`);
}

export function findProgram(name: string): string | undefined {
  const files = WINDOWS ? [`${name}.exe`, `${name}.cmd`] : [name];
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.flatMap((folder) => files.map((file) => join(folder, file))).find((path) => existsSync(path));
}

export function putFirstOnPath(folder: string): void {
  process.env.PATH = `${folder}${delimiter}${process.env.PATH}`;
}

/** Windows runs npm's launchers only through a shell. */
export function needsShell(program: string): boolean {
  return findProgram(program)?.endsWith(".cmd") ?? false;
}

export function succeeds(program: string, args: string[], options: SpawnSyncOptions = {}): boolean {
  return spawnSync(program, args, { stdio: "inherit", shell: needsShell(program), ...options }).status === 0;
}

export function run(program: string, ...args: string[]): void {
  if (!succeeds(program, args)) throw new TaskFailure(`Failed: ${program} ${args.join(" ")}`);
}

/** What the program prints, or nothing if it is missing or fails. */
export function output(program: string, ...args: string[]): string | undefined {
  const result = spawnSync(program, args, { encoding: "utf8", shell: needsShell(program), maxBuffer: 1 << 26 });
  return result.status === 0 ? result.stdout.trim() : undefined;
}
