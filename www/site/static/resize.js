// For a page that holds Framestep's iframes from another origin: fits each one to its widget.
addEventListener("message", ({ source, data }) => {
  if (data?.type !== "framestep-height" || !(data.height > 0)) return;
  for (const frame of document.querySelectorAll("iframe")) {
    if (frame.contentWindow === source) frame.style.height = `${Math.min(data.height, 10_000)}px`;
  }
});

// A frame that loaded before this script has already spoken, so each is asked again.
for (const frame of document.querySelectorAll('iframe[src*="embed.html#"]')) {
  frame.contentWindow?.postMessage({ type: "framestep-height?" }, "*");
}
