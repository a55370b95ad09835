import type { OpenedProblem } from './empty.ts';

export interface Surroundings {
  /** The run's temporary folder. */
  readonly workFolder: string;
  /** Where a package's links may lead, beside the package and its repository. */
  readonly allowedPaths: readonly string[];
}

export interface Format {
  /** `names` are the folder's entries, in lower case. */
  readonly recognises: (names: ReadonlySet<string>, folder: string) => boolean;
  /** Imports its reader lazily, so that other formats do not pay for it. */
  readonly read: (folder: string, surroundings: Surroundings) => Promise<OpenedProblem>;
}
