// A static file server on loopback, for `npm start` and the tests.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, sep } from "node:path";
import { fromRoot } from "./shell.js";

const TYPES = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * Serves the folder `root` under the path `base`.
 *
 * `headers` go on every response, `types` overrides MIME types by extension, and `refuse(path)` may
 * return a status to answer with. `put(path, body, headers)` adds a file that is not on disk, and
 * `requests` lists every path asked for.
 */
export async function serve(options = {}) {
  const { root = fromRoot("dist"), base = "/", port = 0, headers, types, refuse } = options;
  const added = new Map();
  const requests = [];

  async function fileAt(path) {
    if (added.has(path)) return added.get(path);
    const file = join(root, decodeURIComponent(path.slice(base.length)));
    if (!path.startsWith(base) || !file.startsWith(join(root, sep))) throw new Error("Outside");
    return { body: await readFile(file) };
  }

  const server = createServer(async (request, response) => {
    const path = request.url.split("?")[0].replace(/\/$/, "/index.html");
    requests.push(path);
    const file = await fileAt(path).catch(() => undefined);
    const status = refuse?.(path) || (file ? 200 : 404);
    if (status !== 200) return response.writeHead(status, headers).end();
    const type = { ...TYPES, ...types }[extname(path)] ?? "application/octet-stream";
    response.writeHead(200, { "content-type": type, ...headers, ...file.headers }).end(file.body);
  });
  await new Promise((resolve, reject) => {
    server.once("error", reject).listen(port, "127.0.0.1", resolve);
  });

  const origin = `http://127.0.0.1:${server.address().port}`;
  const url = (path = "") => new URL(path, origin + base).href;
  return {
    origin,
    requests,
    url,
    put(path, body, headers) {
      added.set(new URL(url(path)).pathname, { body, headers });
      return url(path);
    },
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(resolve));
    },
  };
}
