// embed.html: the widget of a share link alone, for an iframe.

import { fromFragment } from "../../share/link.ts";
import { notice, restore } from "../../share/restore.ts";
import { messagesOf } from "../../shared/widget/problems.ts";

const main = document.querySelector("main") as HTMLElement;

async function showLink(): Promise<void> {
  try {
    const { element, definition, warnings } = await restore(await fromFragment(location.hash));
    document.title = definition.title;
    main.replaceChildren(...warnings.map(notice), element);
    await element.ready;
  } catch (error) {
    main.replaceChildren(...messagesOf(error).map(notice));
  }
  // Starting only now keeps the frame from collapsing while the widget loads.
  resizing.observe(main);
}

function fitFrame(): void {
  const height = Math.ceil(main.getBoundingClientRect().height);
  if (parent === window || height === 0) return;
  // Only a page of the same origin lets its frame be reached.
  (frameElement as HTMLElement | null)?.style.setProperty("height", `${height}px`);
  // For resize.js, and then in the words that AMP pages and Embedly's hosts listen for.
  parent.postMessage({ type: "framestep-height", height }, "*");
  parent.postMessage({ sentinel: "amp", type: "embed-size", height }, "*");
  parent.postMessage(JSON.stringify({ context: "iframe.resize", src: location.href, height }), "*");
}

// Resizing the frame inside the observer's own callback would be reported as a loop.
const resizing = new ResizeObserver(() => setTimeout(fitFrame));

addEventListener("message", ({ data }) => data?.type === "framestep-height?" && fitFrame());
addEventListener("hashchange", showLink);
void showLink();
