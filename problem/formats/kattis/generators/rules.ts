import { statSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { withConstants } from '../../../../model/constants.ts';
import { type Content, textContent } from '../../../../model/content.ts';
import { isWithin } from '../../../../model/locations.ts';
import type { GeneratorCall } from '../../../../model/problem.ts';
import type { ProgramSource } from '../../../../model/program.ts';
import { readTextFile } from '../../../../model/text-file.ts';
import { fileContent, type PackageFolder, refuseFolder } from '../../../package/folder.ts';
import { isMap } from '../../../yaml/settings.ts';
import type { Metadata } from '../metadata.ts';
import { toProgramSource } from '../programs.ts';
import { countSeedPlaces, deriveSeed, FILE_STEM, fillArguments, splitCommand } from './command.ts';
import { type CaseRule, entryError, type ListedConfig } from './listing.ts';

export type Entry = Readonly<Record<string, unknown>>;

/** What an entry takes from the folders above it, unless it says otherwise. */
export interface Inherited {
  readonly solverPath?: string;
  readonly salt: string;
  readonly tryCount: number;
}

const MOST_TRIES = 1000;
/** The keys of a case's YAML file on which no verdict depends. */
const DISPLAY_KEYS = [
  'hint',
  'description',
  'full_feedback',
  'input_visualizer_args',
  'output_visualizer_args',
];

/** Reads single entries of generators.yaml. Each `name` is the entry's path under data/. */
export class RuleReader {
  readonly secretPaths = new Set<string>();
  readonly #generators = new Map<string, ProgramSource>();

  constructor(
    private readonly files: PackageFolder,
    private readonly metadata: Metadata,
    private readonly path: string,
    /** The files of each generator that the `generators` key names. */
    private readonly dependencies: Entry,
  ) {}

  inherit(name: string, entry: Entry, parent: Inherited): Inherited {
    const tryCount = Number(this.#readText(name, entry, 'retries') ?? parent.tryCount);
    if (!Number.isInteger(tryCount) || tryCount < 1 || tryCount > MOST_TRIES)
      throw entryError(
        this.path,
        name,
        'has "retries" out of range',
        `Give a number from 1 to ${MOST_TRIES}.`,
      );

    return {
      solverPath: 'solution' in entry ? this.#findSolver(name, entry) : parent.solverPath,
      salt: this.#readText(name, entry, 'random_salt') ?? parent.salt,
      tryCount,
    };
  }

  readConfig(fileName: string, value: unknown): ListedConfig | undefined {
    if (value === undefined || value === null) return undefined;
    const text = typeof value === 'string' ? value : stringify(value, { lineWidth: 0 });
    return { place: `${this.path} (${fileName})`, text };
  }

  /** Null for a sample that has no input to judge on. */
  readCase(name: string, entry: Entry, parent: Inherited, countValue: bigint): CaseRule | null {
    const inherited = this.inherit(name, entry, parent);
    const call = this.#readCall(name, entry, inherited, countValue);
    const copied = this.#readText(name, entry, 'copy');
    const findCopy = (ending: string): string | null => {
      const path = copied === undefined ? null : this.files.find(`generators/${copied}.${ending}`);
      if (path !== null) this.#hide(path);
      return path;
    };

    const [input, answer, output] = ['in', 'ans', 'out'].map((ending): Content | undefined => {
      const text = this.#readText(name, entry, ending);
      if (text !== undefined) return textContent(text === '' || text.endsWith('\n') ? text : `${text}\n`);
      const path = findCopy(ending);
      return path === null ? undefined : fileContent(refuseFolder(path));
    });

    if (call === null && input === undefined) {
      if (name.startsWith('sample/') && (entry['in.download'] ?? findCopy('in.download')) !== null)
        return null;
      if (copied !== undefined) this.files.require(`generators/${copied}.in`, this.path);
      throw entryError(this.path, name, 'has no input', 'Give it "generate", "copy" or "in".');
    }

    const configPath = findCopy('yaml');
    const config =
      this.readConfig(`${name}.yaml`, entry.yaml) ??
      (configPath === null ? undefined : { place: configPath, text: readTextFile(configPath) });
    return { path: this.path, call, input, answer, output, config, solverPath: inherited.solverPath };
  }

  /** generators/ and submissions/ are hidden as a whole. */
  #hide(path: string): void {
    const isHidden = ['generators', 'submissions'].some((name) =>
      isWithin(path, join(this.files.path, name)),
    );
    if (!isHidden) this.secretPaths.add(path);
  }

  #readText(name: string, entry: Entry, key: string): string | undefined {
    const value = entry[key] ?? undefined;
    if (value === undefined || typeof value === 'string') return value;
    throw entryError(this.path, name, `has no text under "${key}"`, 'Write its value in quotes.');
  }

  #findSolver(name: string, entry: Entry): string | undefined {
    const command = this.#readText(name, entry, 'solution');
    if (command === undefined) return undefined;

    const [program = '', ...args] = splitCommand(command) ?? [];
    if (!program.startsWith('/') || args.length > 0) {
      const advice =
        "Give a path from the problem's folder and no arguments, as in /submissions/accepted/a.cpp.";
      throw entryError(this.path, name, `has the solution "${command}"`, advice);
    }

    const path = this.#requireProgram(`.${program}`);
    this.#hide(path);
    return path;
  }

  #requireProgram(name: string): string {
    const path = this.files.require(name, this.path);
    // Listing the files refuses any link among them that leads out of the package.
    this.files.listProgramFiles({ name, path, isFolder: statSync(path).isDirectory() });
    return path;
  }

  #findGenerator(program: string): ProgramSource {
    const known = this.#generators.get(program);
    if (known !== undefined) return known;

    const listed = Object.hasOwn(this.dependencies, program) ? this.dependencies[program] : null;
    const [main = program, ...others] = Array.isArray(listed) ? listed : [];
    const path = this.#requireProgram(`generators/${main}`);
    const extraPaths = others.map((other) => this.#requireProgram(`generators/${other}`));

    // BAPCtools runs Python under PyPy, where the order of a set is not CPython's.
    const source = { ...toProgramSource(this.metadata, path), extraPaths, prefersPyPy: true } as const;
    this.#generators.set(program, source);
    return source;
  }

  #readCall(
    name: string,
    entry: Entry,
    { salt, tryCount }: Inherited,
    countValue: bigint,
  ): GeneratorCall | null {
    const template = this.#readText(name, entry, 'generate');
    if (template === undefined) return null;

    const filled = withConstants(Buffer.from(template), this.metadata.constants).toString();
    const command =
      (entry.count ?? null) === null ? filled : filled.replaceAll('{count}', String(countValue));
    const [program, ...args] = splitCommand(command) ?? [];
    if (program === undefined || program.startsWith('/')) {
      const advice = 'Start it with a program in generators/, and close each quote.';
      throw entryError(this.path, name, `has the command "${command.trim()}"`, advice);
    }
    if (countSeedPlaces(args) > 1)
      throw entryError(this.path, name, 'has {seed} more than once', 'Keep one.');

    const seed = deriveSeed(command, salt, countValue);
    return {
      source: this.#findGenerator(program),
      args: fillArguments(args, seed, 0),
      retryArgs: Array.from({ length: tryCount - 1 }, (_, index) => fillArguments(args, seed, index + 1)),
      fileStem: FILE_STEM,
      ignoredKeys: DISPLAY_KEYS,
    };
  }
}

/** A case may be written as just its command, or, in older files, as the input to copy. */
export function expandCase(value: unknown): Entry {
  if (typeof value !== 'string') return isMap(value) ? value : {};
  return value.endsWith('.in') ? { copy: value.slice(0, -'.in'.length) } : { generate: value };
}
