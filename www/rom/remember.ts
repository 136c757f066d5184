import { pickRom } from "./pick.ts";
import { pickedRom, rememberedKey } from "./store.ts";

// Format 1: the file's bytes, under its game's id, in this store.
const DATABASE = "framestep";
const VERSION = 1;
const STORE = "roms";

async function transact<T>(use: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  const database = await new Promise<IDBDatabase>((resolve, reject) => {
    const opening = indexedDB.open(DATABASE, VERSION);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  return new Promise<T>((resolve, reject) => {
    const transaction = database.transaction(STORE, "readwrite");
    const request = use(transaction.objectStore(STORE));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  }).finally(() => database.close());
}

export async function remember(game: string, bytes: Uint8Array): Promise<void> {
  await transact((store) => store.put(bytes, game));
  localStorage.setItem(rememberedKey(game), String(VERSION));
}

export async function forget(game: string): Promise<void> {
  await transact((store) => store.delete(game));
  localStorage.removeItem(rememberedKey(game));
}

export async function restore(game: string): Promise<void> {
  const bytes: unknown = await transact((store) => store.get(game));
  if (!(bytes instanceof Uint8Array)) localStorage.removeItem(rememberedKey(game));
  else if (!pickedRom(game)) await pickRom(game, bytes);
}
