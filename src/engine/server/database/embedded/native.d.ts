// Pinned to 1.5.1, which has no types: 1.6.0 needs Node-API 10, and crashes Node 20 as it loads.
declare module 'fs-native-extensions' {
  /** Locks the whole file exclusively, until it is closed. */
  export function tryLock(file: number): boolean;
}
