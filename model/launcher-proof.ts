/** What is remembered of a launcher's self-test: a pass, or the date at which it was given up for hung. */
export type LauncherProof = true | { readonly hungAtMs: number };

/** By the launcher's name. */
export interface LauncherProofs {
  get(name: string): LauncherProof | undefined;
  set(name: string, proof: LauncherProof): void;
}
