// What a store must do. Ownership, retries and the format are built on it, once.

export interface StoredSave {
  /** Text that changes with each write. A store only keeps and compares it. */
  readonly revision: string;
  readonly data: string;
}

export interface SaveChange extends StoredSave {
  readonly key: string;
  /** The revision that the key must have now, or `undefined` if it must be new. */
  readonly expected: string | undefined;
}

export interface SaveStore {
  /** What each key holds, in order. */
  read(keys: readonly string[]): Promise<(StoredSave | undefined)[]>;
  /**
   * Makes every change or none. It resolves `true` once they would outlast a power cut, and `false` if a key
   * does not have its expected revision.
   */
  write(changes: readonly SaveChange[]): Promise<boolean>;
}
