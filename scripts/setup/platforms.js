// What `npm run test:platforms` needs: Firefox, WebKit, Jekyll and Hugo.

import { find, isProgram, Stop } from "../lib/shell.js";
import { aptInstall, binFolders, cargoInstall, condaInstall } from "./installers.js";

const MACOS = process.platform === "darwin";

function ensure(found, install, advice) {
  if (!found()) install();
  if (!found()) throw new Stop(advice);
  return found();
}

function ensureDebianProgram(name, packages, elsewhere) {
  const advice = `${name} is missing. Run: sudo apt-get install ${packages.join(" ")} (or ${elsewhere})`;
  return ensure(
    () => find(name),
    () => aptInstall(...packages),
    advice,
  );
}

export const ensureJekyll = () => ensureDebianProgram("jekyll", ["jekyll"], "gem install jekyll");
export const ensureHugo = () => ensureDebianProgram("hugo", ["hugo"], "brew install hugo");

/** How to start Firefox's WebDriver server on a port, and what to ask it for. */
export function ensureFirefox() {
  const usualPlaces = [
    "/Applications/Firefox.app/Contents/MacOS/firefox",
    `${process.env.ProgramFiles}\\Mozilla Firefox\\firefox.exe`,
  ];
  ensure(
    () => find("firefox") ?? find("firefox-esr") ?? usualPlaces.find(isProgram),
    () => aptInstall("firefox-esr"),
    "Firefox is missing. Run: sudo apt-get install firefox-esr (or brew install --cask firefox)",
  );
  const driver = ensure(
    () => find("geckodriver", binFolders("geckodriver")),
    () => condaInstall("geckodriver", "geckodriver") || cargoInstall("geckodriver", "geckodriver"),
    "geckodriver is missing. Run: cargo install geckodriver",
  );
  return {
    command: (port) => [driver, "--port", `${port}`],
    capabilities: { "moz:firefoxOptions": { args: ["-headless"] } },
  };
}

/** The same for WebKit: Safari on macOS (after `safaridriver --enable`), WebKitGTK on Linux. */
export function ensureWebKit() {
  if (MACOS) return { command: (port) => ["safaridriver", "--port", `${port}`], capabilities: {} };
  const elsewhere = "use Safari on macOS";
  const driver = ensureDebianProgram("WebKitWebDriver", ["webkit2gtk-driver"], elsewhere);
  const xvfb = ensureDebianProgram("xvfb-run", ["xvfb", "xauth"], elsewhere);
  // With no GPU, WebKit composites through Mesa's software driver, which crashes on a busy machine.
  const withoutOpenGl = ["env", "WEBKIT_DISABLE_COMPOSITING_MODE=1"];
  return {
    command: (port) => [...withoutOpenGl, xvfb, "-a", driver, `--port=${port}`],
    capabilities: {},
  };
}
