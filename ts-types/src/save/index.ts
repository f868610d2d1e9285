// `stepwell/saves`: the stores that work anywhere, and what a store of your own must do.
export { indexedDbStore } from "./indexed-db.ts";
export { memoryStore } from "./memory.ts";
export type { SaveOptions, SaveReport, Saves, SoloSaveOptions } from "./options.ts";
export type { SaveChange, SaveStore, StoredSave } from "./store.ts";
