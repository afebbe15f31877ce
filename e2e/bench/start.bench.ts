import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { expect, test, tool } from "../support";
import { report } from "./measure";

test("npm start in a fresh clone of the last commit, with empty caches", async ({ request }) => {
  const folder = mkdtempSync(join(tmpdir(), "fresh-start-"));
  tool("git", ["clone", "--quiet", ".", join(folder, "clone")]);
  // Without the tools that set-up has put on the path for this run.
  const isOurs = (entry) =>
    ["node_modules", process.env.MODMUL_LAB_CACHE ?? "modmul-lab"].some((part) => entry.includes(part));
  const PATH = process.env.PATH.split(delimiter)
    .filter((entry) => !isOurs(entry))
    .join(delimiter);
  const env = { ...process.env, PATH, MODMUL_LAB_CACHE: join(folder, "tools"), npm_config_cache: join(folder, "npm") };
  const options = { cwd: join(folder, "clone"), env, detached: true, stdio: ["ignore", "pipe", "ignore"] };
  const [start, npm] = [performance.now(), spawn("npm", ["start", "--", "--port", "0", "--no-open"], options)];
  try {
    const lines = [];
    for await (const line of createInterface(npm.stdout)) if (lines.push(line) && line.includes("//127.0.0.1:")) break;
    report("until it serves the app", (performance.now() - start) / 1000, "s", { atMost: 200 });
    expect(lines.join("\n")).toContain("Building wasm-bindgen");
    await expect(await request.get(/http\S+/.exec(lines.at(-1))[0])).toBeOK();
  } finally {
    if (npm.exitCode === null) process.kill(-npm.pid);
    rmSync(folder, { recursive: true });
  }
});
