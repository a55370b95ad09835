import type { Content } from '../../../../model/content.ts';
import { UserError } from '../../../../model/error.ts';
import { displayPath } from '../../../../model/locations.ts';
import type { GeneratorCall } from '../../../../model/problem.ts';

/** The text of a YAML file that generators.yaml makes, and the name by which a message calls it. */
export interface ListedConfig {
  readonly place: string;
  readonly text: string;
}

/** How the files of a case are made. Folders that include the case share this object. */
export interface CaseRule {
  /** The path of generators.yaml. */
  readonly path: string;
  readonly call: GeneratorCall | null;
  /** Written inline, or copied. */
  readonly input?: Content;
  readonly answer?: Content;
  readonly output?: Content;
  readonly config?: ListedConfig;
  /** The `solution` that answers it. */
  readonly solverPath?: string;
}

/** What generators.yaml puts in one folder of data/, by the names that the files and folders get there. */
export interface ListedFolder {
  readonly config?: ListedConfig;
  /** Null for a sample that is only shown in the statement. */
  readonly cases: Map<string, CaseRule | null>;
  readonly folders: Map<string, ListedFolder>;
}

export interface Listing {
  readonly path: string;
  readonly root: ListedFolder;
  /** The files that it copies and the solutions that it names, outside the package's secret folders. */
  readonly secretPaths: readonly string[];
  readonly unusedKeys: readonly string[];
}

/** `name` is the entry's path under data/. */
export function entryError(path: string, name: string, fault: string, advice: string): UserError {
  return new UserError(`${displayPath(path)}: ${name === '' ? 'it' : name} ${fault}.`, advice);
}
