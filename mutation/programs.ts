import { basename } from 'node:path';
import { combineFingerprints, fingerprintSettings } from '../cache/fingerprint.ts';
import { memoize } from '../cache/memoize.ts';
import { NEW_CONTEXT, TEMPLATE_USE } from '../model/gcc-messages.ts';
import type { BuildResult, ProgramSource } from '../model/program.ts';
import { type BuiltProgram, extendProgram } from '../model/program.ts';
import { applyMutant, type MutatedFile, type SourceMutant } from './change.ts';
import { CHOICE_VARIABLE, combineMutants } from './combine.ts';

/** Builds a source just as the solution was built: with its flags, its grader and its confinement. */
export type BuildSolution = (source: ProgramSource) => Promise<BuildResult>;

/** After this many failed builds of one file's combined source, the mutants that are left are built alone. */
const MOST_FAILED_BUILDS = 8;
/** A line of the source with the marks below it. It may hold anything, such as a pasted error. */
const QUOTED_SOURCE = /^.*\r?\n[ \t|~]*\^[ ~]*$/gm;
const REMARK = /^(.*?):(\d+):(?:\d+:)? +((?:fatal )?error:|warning:|note:|required from here)(.*)/;
const NOTE_OF_USE = /^ in (?:expansion|instantiation) of /;

/** A program that holds several mutants, and the number that chooses one. */
interface Place {
  readonly built: BuiltProgram;
  readonly number: number;
}

function choose({ built, number }: Place): BuiltProgram {
  const { program, fingerprint } = built;
  return {
    ...built,
    program: extendProgram(program, { environment: { [CHOICE_VARIABLE]: `${number}` } }),
    fingerprint: async () =>
      combineFingerprints([await fingerprint(), fingerprintSettings(`mutant ${number}`)]),
  };
}

/** The lines of this file at which a compiler reports an error, or the use of a template or macro that led to one. */
export function listErrorLines(message: string, path: string): number[] {
  const lines: number[] = [];
  // GCC names the use of a template before its errors. A note comes after its error, or after a mere warning.
  let templateUse: number[] = [];
  let isInError = false;

  for (const text of message.replace(QUOTED_SOURCE, '').split('\n')) {
    const [, file = '', line, kind, words = ''] = REMARK.exec(text) ?? [];
    const own = basename(file) === basename(path) ? [Number(line)] : [];
    if (kind === undefined) {
      if (NEW_CONTEXT.test(text)) templateUse = [];
    } else if (kind === TEMPLATE_USE) {
      templateUse = own;
    } else if (kind === 'note:') {
      if (isInError && NOTE_OF_USE.test(words)) lines.push(...own);
    } else {
      isInError = kind !== 'warning:';
      if (isInError) lines.push(...templateUse, ...own);
    }
  }
  return lines;
}

/** The programs of one solution's mutants. Nothing is built until it is asked for, and nothing twice. */
export class MutantPrograms {
  readonly #placesByFile = new Map<MutatedFile, Promise<Map<SourceMutant, Place>>>();
  readonly #plainBuilds = new Map<SourceMutant, Promise<BuiltProgram | null>>();

  constructor(
    private readonly source: ProgramSource,
    private readonly mutants: readonly SourceMutant[],
    private readonly buildSolution: BuildSolution,
  ) {}

  /** Whether `build` gives a program that holds other mutants too. That one is somewhat slower than a plain build. */
  async isShared(mutant: SourceMutant): Promise<boolean> {
    return (await this.#findPlace(mutant)) !== undefined;
  }

  /** The cheapest program that acts as the mutant. Null if it does not compile, and so is no mutant. */
  async build(mutant: SourceMutant): Promise<BuiltProgram | null> {
    const place = await this.#findPlace(mutant);
    return place === undefined ? this.buildPlain(mutant) : choose(place);
  }

  /** The mutant's own source, built like any solution. Null if it does not compile. */
  buildPlain(mutant: SourceMutant): Promise<BuiltProgram | null> {
    return memoize(this.#plainBuilds, mutant, async (): Promise<BuiltProgram | null> => {
      const result = await this.#buildText(mutant.source, applyMutant(mutant));
      return result.kind === 'built' ? result : null;
    });
  }

  /** Each shared program with no mutant chosen. It must act as the solution does, and shows what the sharing costs in time. */
  async buildControls(): Promise<BuiltProgram[]> {
    const controls = new Set<BuiltProgram | undefined>();
    for (const mutant of this.mutants) controls.add((await this.#findPlace(mutant))?.built);
    return [...controls].filter((built) => built !== undefined);
  }

  async #findPlace(mutant: SourceMutant): Promise<Place | undefined> {
    const { source, change } = mutant;
    if (source.grammar === 'python' || change.choice === null) return undefined;
    return (await memoize(this.#placesByFile, source, () => this.#buildCombined(source))).get(mutant);
  }

  /** A mutant at which the compiler points is left out. Where it points at none, the mutants are halved. */
  async #buildCombined(file: MutatedFile): Promise<Map<SourceMutant, Place>> {
    const places = new Map<SourceMutant, Place>();
    const batches = [this.mutants.filter(({ source, change }) => source === file && change.choice !== null)];
    let failedCount = 0;

    for (let batch = batches.shift(); batch && failedCount < MOST_FAILED_BUILDS; batch = batches.shift()) {
      if (batch.length < 2) continue;
      const { text, blame } = combineMutants(file, batch);
      const built = await this.#buildText(file, text);
      if (built.kind === 'built') {
        for (const [index, mutant] of batch.entries()) places.set(mutant, { built, number: index + 1 });
        continue;
      }

      failedCount++;
      const guilty = new Set(listErrorLines(built.message, file.path).flatMap(blame));
      const half = Math.ceil(batch.length / 2);
      if (guilty.size > 0) batches.push(batch.filter((mutant): boolean => !guilty.has(mutant)));
      else batches.push(batch.slice(0, half), batch.slice(half));
    }
    return places;
  }

  #buildText({ path, encoding }: MutatedFile, text: string): Promise<BuildResult> {
    const { source } = this;
    const replacement = { path, bytes: Buffer.from(text, encoding) };
    return this.buildSolution(source.kind === 'path' ? { ...source, replacement } : source);
  }
}
