// Just enough WebDriver to open a page and run a function in it. Playwright drives only its own
// builds of Firefox and WebKit, and the point here is to try the ones that readers have.

import { spawn } from "node:child_process";
import { expect } from "@playwright/test";
import { serve } from "../../scripts/lib/server.js";

export async function freePort() {
  const probe = await serve();
  await probe.close();
  return Number(new URL(probe.origin).port);
}

export async function startBrowser({ command, capabilities }) {
  const port = await freePort();
  const [program, ...args] = command(port);
  // In a process group of its own, so that the driver, its display and the browser end together.
  const grouped = process.platform !== "win32";
  const driver = spawn(program, args, { stdio: ["ignore", "ignore", "pipe"], detached: grouped });
  // A page that crashed is reported as a result that could not be parsed. Only the log says why.
  let log = "";
  driver.stderr.on("data", (text) => {
    log += text;
  });
  const stopDriver = () => (grouped ? process.kill(-driver.pid) : driver.kill());

  async function send(method, path, body?) {
    const headers = { "content-type": "application/json" };
    const request = { method, headers, body: body && JSON.stringify(body) };
    const { value } = await (await fetch(`http://127.0.0.1:${port}${path}`, request)).json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}\n${log}`);
    return value;
  }

  try {
    await expect(() => send("GET", "/status")).toPass({ timeout: 30_000 });
    const alwaysMatch = { ...capabilities, timeouts: { script: 120_000 } };
    const { sessionId } = await send("POST", "/session", { capabilities: { alwaysMatch } });
    const session = `/session/${sessionId}`;
    return {
      open: (url) => send("POST", `${session}/url`, { url }),
      evaluate: (body, ...args) =>
        send("POST", `${session}/execute/sync`, {
          script: `return (${body})(...arguments)`,
          args,
        }),
      close: () => send("DELETE", session).finally(stopDriver),
    };
  } catch (error) {
    stopDriver();
    throw error;
  }
}
