import { memoize } from '../cache/memoize.ts';
import type { Description } from '../generator/description/syntax.ts';
import type { BulkDraw } from '../generator/draw.ts';
import type { VariedShape } from '../generator/search/varied.ts';
import type { CaseSettings, Problem, Recipe, Validator } from '../model/problem.ts';
import type { Program, ProgramSource } from '../model/program.ts';
import { AnswerRecord } from './answer-record.ts';
import { type FileUse, guessFileUse, NO_FILE_USE } from './file-use.ts';
import type { ModuleHosts } from './module/hosts.ts';
import { nameSource, type ProblemPrograms } from './programs.ts';
import { includesTestlib } from './validator-args.ts';

type DescriptionRecipe = Extract<Recipe, { kind: 'description' }>;
type Narrowing = DescriptionRecipe['narrowing'];

/** The description within a recipe's tighter ranges, and the generator of its inputs. */
export interface DescriptionWriter {
  readonly description: Description;
  readonly write: (draw: BulkDraw) => Uint8Array;
  /** The size of the input that it made last, which is the best guess at the next one's. */
  lastSizeBytes: number;
}

/** All that makes, validates and answers the inputs of one problem: its description, programs and modules. */
export class Tools {
  readonly variedShapes = new Map<Recipe, Promise<readonly VariedShape[]>>();
  readonly answerRecord = new AnswerRecord();
  #referenceFileUse: Promise<FileUse> | undefined;
  #description: Promise<Description | null> | undefined;
  readonly #testlibUsers = new Map<Program, boolean>();
  readonly #narrowed = new Map<Narrowing, Promise<Description>>();
  readonly #generators = new Map<DescriptionRecipe, Promise<DescriptionWriter>>();
  readonly #namesSetAside = new Set<string>();

  constructor(
    readonly problem: Problem,
    readonly programs: ProblemPrograms,
    readonly modules: ModuleHosts,
  ) {}

  /** Null where the problem has no input description. */
  parseDescription(): Promise<Description | null> {
    const text = this.problem.description;
    this.#description ??=
      text === null
        ? Promise.resolve(null)
        : import('../generator/description/parse.ts').then(({ parseDescription }) => parseDescription(text));
    return this.#description;
  }

  narrowDescription(narrowing: Narrowing): Promise<Description> {
    return memoize(this.#narrowed, narrowing, async (): Promise<Description> => {
      const description = await this.parseDescription();
      if (description === null) throw new Error(`${this.problem.name} has no description to narrow.`);
      return (await import('../generator/description/narrow.ts')).narrowDescription(description, narrowing);
    });
  }

  /** The description as a generator, within the recipe's tighter ranges. */
  makeGenerator(recipe: DescriptionRecipe): Promise<DescriptionWriter> {
    return memoize(this.#generators, recipe, async (): Promise<DescriptionWriter> => {
      const { createDescriptionWriter } = await import('../generator/description/generate.ts');
      const description = await this.narrowDescription(recipe.narrowing);
      return { description, write: createDescriptionWriter(description), lastSizeBytes: 0 };
    });
  }

  /** Stops using a program that does not build, so that `verify` can go on to check the rest. */
  setAside(source: ProgramSource): void {
    this.#namesSetAside.add(nameSource(source));
  }

  isUsable(source: ProgramSource): boolean {
    return this.#namesSetAside.size === 0 || !this.#namesSetAside.has(nameSource(source));
  }

  /** Null where the problem has none, or it was set aside. */
  get reference(): ProgramSource | null {
    const { reference } = this.problem;
    return reference !== null && this.isUsable(reference) ? reference : null;
  }

  guessReferenceFileUse(): Promise<FileUse> {
    const { reference } = this;
    if (reference === null) return Promise.resolve(NO_FILE_USE);

    this.#referenceFileUse ??= this.programs
      .loadTool(reference)
      .then((tool) => (tool.kind === 'module' ? NO_FILE_USE : guessFileUse(tool.program)));
    return this.#referenceFileUse;
  }

  usesTestlib(program: Program): boolean {
    return memoize(this.#testlibUsers, program, () => includesTestlib(program));
  }

  /** A case's own validators, or else the problem's. */
  listValidators(settings?: CaseSettings): Validator[] {
    return (settings?.validators ?? this.problem.validators).filter(({ source }) => this.isUsable(source));
  }

  /** The validators that a generated input must pass before it is used. */
  listValidatorsOfGenerated(): Validator[] {
    return this.problem.policies.validatesGenerated ? this.listValidators() : [];
  }
}
