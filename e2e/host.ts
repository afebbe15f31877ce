import { once } from "node:events";
import { createServer } from "node:http";
import sirv from "sirv";

/** A loopback server of the test's own. Dispose of it with `close`. */
export async function host(handler) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

/** Serves the built site under /some/path/, as a static host would. `intercept` may answer first. */
export function hostSite(intercept = () => false) {
  const files = sirv("dist/site", { dev: true });
  return host((request, response) => {
    if (intercept(request, response)) return;
    if (!request.url.startsWith("/some/path/")) return response.writeHead(404).end();
    request.url = request.url.slice("/some/path".length);
    files(request, response);
  });
}
