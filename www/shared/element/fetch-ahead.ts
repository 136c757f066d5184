import { loadWasm, modulesFor } from "../../runtime/wasm.ts";
import { VIEW_TAGS } from "./child-tags.ts";

const NEED_TOOLS = ["code", "sweep", "compare", "find", "distribution"];

/**
 * Starts to download the wasm module that a widget will need, before the widget's code has come. It
 * is a guess, and too small a one costs the reader two modules. The widget says what went wrong.
 */
export function fetchAhead(
  tag: string,
  attributes: Readonly<Record<string, string>>,
  element?: Element,
): void {
  const { panel, children } = attributes;
  const needsTools =
    panel === "code" ||
    NEED_TOOLS.some((name) => attributes[name]) ||
    VIEW_TAGS.some((view) => children?.includes(`"${view}"`) || element?.querySelector(view));
  const need = panel === "rom" ? "full" : needsTools ? "tools" : undefined;
  loadWasm(...modulesFor(tag, [need])).catch(() => {});
}
