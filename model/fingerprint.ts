/** What a result depends on. Two results with equal fingerprints are the same result. */
export interface Fingerprint {
  /** The user's code, cases and settings. It holds no absolute path and no toolchain, so every machine gets the same. */
  readonly portable: string;
  /**
   * What belongs to this machine: the toolchain, and the other files that a program may read here.
   * Null where that cannot be known, so that nothing is reused.
   */
  readonly local: string | null;
}
