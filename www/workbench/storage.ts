// Work in progress, kept on this device as `{ "version": 1, "attributes": { name: text } }`.

/** The attributes of the `<framestep-routine>` being made, its listing among them. */
export type Work = Readonly<Record<string, string>>;

export interface Restored {
  readonly work: Work;
  readonly notice?: string;
}

type Store = Pick<Storage, "getItem" | "setItem">;

export const KEY = "framestep-workbench";
/** Where work that cannot be read is set aside, so that saving does not destroy it. */
export const SET_ASIDE_KEY = `${KEY}-unread`;
const VERSION = 1;

function read(json: string): Work | "newer" | "damaged" {
  try {
    const { version, attributes } = JSON.parse(json);
    if (version > VERSION) return "newer";
    const entries = Object.entries(attributes);
    const isWork = entries.every(
      ([name, text]) => /^[a-z][a-z-]*$/.test(name) && typeof text === "string",
    );
    return version === VERSION && isWork ? attributes : "damaged";
  } catch {
    return "damaged";
  }
}

export function restore(store: () => Store): Restored {
  try {
    const json = store().getItem(KEY);
    const work = json === null ? {} : read(json);
    if (typeof work !== "string") return { work };
    store().setItem(SET_ASIDE_KEY, json ?? "");
    const why = work === "newer" ? "was saved by a newer Framestep" : "is damaged";
    return {
      work: {},
      notice: `Your earlier work ${why}. It is kept in this browser's local storage, under ${SET_ASIDE_KEY}.`,
    };
  } catch {
    return { work: {} };
  }
}

/** Returns a notice if the work could not be kept. */
export function save(store: () => Store, attributes: Work): string | undefined {
  try {
    store().setItem(KEY, JSON.stringify({ version: VERSION, attributes }));
    return undefined;
  } catch {
    return "This browser will not keep your work through a reload. Copy the embed before you leave.";
  }
}
