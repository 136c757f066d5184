/** What a link such as `#aim?target=250,230&speed=16` asks of the element with the id `aim`. */
export interface ProseLink {
  readonly id: string;
  readonly attributes: Readonly<Record<string, string>>;
}

export function readProseLink(hash: string): ProseLink | undefined {
  const [, id, query] = /^#([^?]+)\?(.*)$/s.exec(hash) ?? [];
  if (id === undefined || query === undefined) return undefined;
  // A plus sign is itself here, as in `show=+trail` and `input=left+up`.
  const pairs = new URLSearchParams(query.replaceAll("+", "%2B"));
  const attributes = Object.fromEntries(
    [...pairs].map(([name, text]) => [name.toLowerCase(), text]),
  );
  try {
    return { id: decodeURIComponent(id), attributes };
  } catch {
    return { id, attributes };
  }
}

/** Calls `follow` for each prose link that is clicked or typed. It returns whether it took it. */
export function watchProseLinks(follow: (link: ProseLink) => boolean): void {
  document.addEventListener(
    "click",
    (event) => {
      const anchor = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
      if (!anchor || event.ctrlKey || event.metaKey || event.shiftKey) return;
      const here =
        anchor.getAttribute("href")?.startsWith("#") ||
        anchor.href.split("#")[0] === location.href.split("#")[0];
      const link = here ? readProseLink(anchor.hash) : undefined;
      if (link && follow(link)) {
        event.preventDefault();
        // Themes with smooth scrolling would try the fragment as a selector, and throw.
        event.stopPropagation();
      }
    },
    { capture: true },
  );
  window.addEventListener("hashchange", () => {
    const link = readProseLink(location.hash);
    if (link) follow(link);
  });
}
