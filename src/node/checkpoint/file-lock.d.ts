// Held at 1.5.0, which has no types: loading 1.6.0 crashes Node 20.
declare module "fs-native-extensions" {
  /** False if another open file holds the lock. Closing the file gives it up. */
  export function tryLock(fd: number): boolean;
}
