import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, slider, test, tool } from "./support";

test("the packed package installs outside the checkout, and needs only Node @oracle", async ({ page }) => {
  const folder = mkdtempSync(join(tmpdir(), "modmul-lab-"));
  const command = join(folder, "node_modules/.bin/modmul-lab");
  const packed = tool("npm", ["pack", "--ignore-scripts", "--silent", "--pack-destination", folder])
    .trim()
    .split("\n")
    .at(-1);
  tool("npm", ["install", "--offline", "--prefix", folder, join(folder, packed)]);
  const bare = { cwd: folder, env: { PATH: "" } };
  const outcome = tool(
    process.execPath,
    [command, "kernel", "avr/opf-160/mul/best", "--a", "0", "--b", "5", "--json"],
    bare,
  );
  expect(JSON.parse(outcome).result).toBe("0x0");

  const server = spawn(process.execPath, [command, "--port", "0", "--no-open"], bare);
  try {
    await page.goto(/http\S+/.exec(String(await once(server.stdout, "data")))[0]);
    await expect(slider(page)).toBeVisible();
  } finally {
    server.kill();
    rmSync(folder, { recursive: true });
  }
});
