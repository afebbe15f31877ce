import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { type Command, InvalidArgumentError } from "commander";
import open from "open";
import sirv from "sirv";
import { Mistake } from "../mistake";

const LOOPBACK = "127.0.0.1";
/** Fixed, because the browser keeps drafts and progress by port. */
const DEFAULT_PORT = 4817;

export function addServe(program: Command): void {
  program
    .option("--port <N>", "the port to serve on; 0 takes any free one", parsePort, DEFAULT_PORT)
    .option("--no-open", "do not open a browser")
    .allowExcessArguments()
    .action(async (options: { port: number; open: boolean }) => {
      const [stray] = program.args;
      if (stray !== undefined) {
        const known = program.commands.map((command) => command.name()).join(", ");
        throw new Mistake(`There is no command "${stray}". Choose from: ${known}.`);
      }
      await serve(options.port, options.open);
    })
    // Commands inherit this setting, and a stray word there is a mistake.
    .hook("preSubcommand", (_, command) => void command.allowExcessArguments(false));
}

async function serve(port: number, openBrowser: boolean): Promise<void> {
  const server = createServer(
    sirv(fileURLToPath(new URL("../site", import.meta.url)), {
      etag: true,
      setHeaders: (response) => response.setHeader("X-Content-Type-Options", "nosniff"),
    }),
  );
  await listen(server, port);
  const address = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
  console.log(`Modmul Lab is at ${address}  (Ctrl+C stops it)`);
  if (openBrowser)
    await open(address).catch(() => console.log("No browser could be opened; open that address yourself."));
}

async function listen(server: Server, port: number): Promise<void> {
  try {
    await once(server.listen(port, LOOPBACK), "listening");
  } catch (thrown) {
    const { code, message } = thrown as NodeJS.ErrnoException;
    if (code !== "EADDRINUSE" || port === 0) throw new Mistake(`Cannot serve on port ${port}: ${message}`);
    console.log(`Port ${port} is busy, so another is used.`);
    await listen(server, 0);
  }
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535)
    throw new InvalidArgumentError("A port is a number from 0 to 65535.");
  return Number(text);
}
