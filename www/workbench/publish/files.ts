// Which of the site's files a set of figures can ask for, from the build's files.json.

import type { Copy } from "../../runtime/copy.ts";
import { FramestepError } from "../../runtime/error.ts";
import { VIEW_TAGS } from "../../shared/element/child-tags.ts";
import { PLAIN_CELL } from "../../stage/wardrobe.ts";
import type { Work } from "../work.ts";

export interface FileList {
  readonly files: Readonly<Record<string, BuiltFile>>;
  /** Each source file that is loaded on demand. */
  readonly sources: Readonly<Record<string, { file: string; exports: readonly string[] }>>;
}

interface BuiltFile {
  readonly imports: readonly string[];
  /** The wasm files and workers that it names. */
  readonly assets: readonly string[];
  /** The source files that it loads on demand. */
  readonly lazy: readonly string[];
  /** The wasm module that it is, or holds the bindings of. */
  readonly module?: string;
}

export interface Needs {
  readonly works: readonly Work[];
  /** Readers may supply their own cartridge, which takes the largest module. */
  readonly cartridge: boolean;
  /** All is in one page, so a second module or a worker would be dead weight. */
  readonly isOneFile: boolean;
  /** The site that the menu's links go to. Without one, the menu has none. */
  readonly home: string | undefined;
}

export interface Plan {
  readonly files: readonly string[];
  readonly copy: Copy;
}

export const SCRIPT = "framestep.js";

/** Whether a figure has no code of its own, or tells its readers to bring some. */
export function needsCartridge({ listing, panel }: Work): boolean {
  return !listing?.trim() || panel === "rom";
}

function modulesOf({ files }: FileList, { cartridge, isOneFile }: Needs): string[] {
  const built = new Set(Object.values(files).flatMap(({ module }) => module ?? []));
  const own = [...built].filter((name) => name.startsWith("routine"));
  // A dev build has only the full module.
  if (own.length === 0 || cartridge) return isOneFile ? ["full"] : [...own, "full"];
  return isOneFile ? ["routine-tools"] : own;
}

function isWanted(source: string, exports: readonly string[], needs: Needs): boolean {
  const children = needs.works.map((it) => it.children ?? "").join();
  if (source.endsWith(".widget.ts")) return source.endsWith("/routine.widget.ts");
  if (source.startsWith("www/rom/")) return needs.cartridge;
  if (source.startsWith("www/share/")) return needs.home !== undefined;
  if (source.startsWith("www/memory/")) return VIEW_TAGS.some((tag) => children.includes(tag));
  if (source.startsWith("www/stage/cast/")) {
    const words = children.toLowerCase().split(/\\n|\W/);
    // A map needs this one without naming it.
    if (children.includes("framestep-map")) words.push(PLAIN_CELL);
    return exports.some((name) => words.includes(name));
  }
  return !source.startsWith("www/stage/") || children.includes("framestep-");
}

export function planFor(list: FileList, needs: Needs): Plan {
  const modules = modulesOf(list, needs);
  const files = new Set([SCRIPT]);
  for (const name of files) {
    const { imports = [], assets = [], lazy = [] } = list.files[name] ?? {};
    const later = lazy.flatMap((source) => {
      const { file, exports = [] } = list.sources[source] ?? {};
      return file && isWanted(source, exports, needs) ? file : [];
    });
    const named = assets.filter((file) => !needs.isOneFile || !file.endsWith(".js"));
    for (const file of [...imports, ...named, ...later]) {
      const { module } = list.files[file] ?? {};
      if (file in list.files && (!module || modules.includes(module))) files.add(file);
    }
  }
  const without = [
    ...(needs.cartridge ? [] : ["rom"]),
    ...(needs.home ? [] : ["share", "workbench"]),
  ];
  return { files: [...files], copy: { modules, without, ...(needs.home && { home: needs.home }) } };
}

export async function fetchFile(site: string, name: string): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(new URL(name, site), { cache: "no-cache" }).catch(() => undefined);
  if (response?.ok) return new Uint8Array(await response.arrayBuffer());
  const why = response
    ? `The site answered ${response.status}. Reload the workbench`
    : "Check your connection";
  throw new FramestepError(
    "file-unavailable",
    `${name} could not be fetched. ${why}, and try again.`,
  );
}

/** The files that `needs` comes to, with the script told which of them there are. */
export async function gather(site: string, needs: Needs): Promise<Map<string, Uint8Array>> {
  const text = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);
  const { files, copy } = planFor(JSON.parse(text(await fetchFile(site, "files.json"))), needs);
  const fetched = files.map(async (name) => {
    const bytes = await fetchFile(site, name);
    if (name !== SCRIPT) return [name, bytes] as const;
    const told = `import.meta.copy = ${JSON.stringify(copy)};\n${text(bytes)}`;
    return [name, new TextEncoder().encode(told)] as const;
  });
  return new Map(await Promise.all(fetched));
}
