const sheets = new Map<string, CSSStyleSheet>();

/** Adds `css` to a shadow root, once. A constructed sheet needs nothing from the page's CSP. */
export function adoptStyles(root: ShadowRoot, css: string): void {
  const sheet = sheets.get(css) ?? new CSSStyleSheet();
  if (!sheets.has(css)) {
    sheet.replaceSync(css);
    sheets.set(css, sheet);
  }
  if (!root.adoptedStyleSheets.includes(sheet))
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
}

export const DARK_SCHEME: MediaQueryList | undefined = globalThis.matchMedia?.(
  "(prefers-color-scheme: dark)",
);

export function resolveTheme(theme: "auto" | "light" | "dark"): "light" | "dark" {
  if (theme !== "auto") return theme;
  return DARK_SCHEME?.matches ? "dark" : "light";
}
