// The elements that a routine reads as data.

const tags = (names: string): readonly string[] => names.split(" ").map((it) => `framestep-${it}`);

/** Those that are views of their own. The stage reads all others, and names a stranger. */
export const VIEW_TAGS = tags("memory tiles profile");
export const WORDED_TAGS = tags("label say");
export const CHILD_TAGS = [
  ...tags("stage actor box circle arrow map"),
  ...WORDED_TAGS,
  ...VIEW_TAGS,
];
