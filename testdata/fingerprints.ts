import {
  combineFingerprints,
  fingerprintContents,
  fingerprintSettings,
  UNKNOWN,
} from '../cache/fingerprint.ts';
import { memoize } from '../cache/memoize.ts';
import type { Cache } from '../cache/store.ts';
import { UserError } from '../model/error.ts';
import type { Fingerprint } from '../model/fingerprint.ts';
import type {
  CaseSettings,
  JudgeProgram,
  Judging,
  Recipe,
  ScriptedOrigin,
  TestCase,
} from '../model/problem.ts';
import type { ProgramSource } from '../model/program.ts';
import { resolveJudging } from './case-judging.ts';
import type { Tool } from './programs.ts';
import type { Tools } from './tools.ts';

type Part = Fingerprint | Promise<Fingerprint>;

async function combine(...parts: readonly Part[]): Promise<Fingerprint> {
  return combineFingerprints(await Promise.all(parts));
}

/** A program that does not build is reported by whatever needs it. Until then, nothing that rests on it is reused. */
async function fingerprintBuild(building: Promise<Tool>): Promise<Fingerprint> {
  try {
    return await (await building).fingerprint();
  } catch (error) {
    if (error instanceof UserError) return UNKNOWN;
    throw error;
  }
}

/**
 * Says what the cases of one problem, and the judging of them, depend on. With a solution's own fingerprint, these
 * make every key under which a result is cached, and the stamp by which shards know each other.
 */
export class Fingerprints {
  readonly #builds = new Map<Promise<Tool>, Promise<Fingerprint>>();
  readonly #recipes = new Map<Recipe, Promise<Fingerprint>>();
  readonly #answerings = new Map<CaseSettings | undefined, Promise<Fingerprint>>();
  readonly #generators = new Map<ProgramSource, Promise<Fingerprint>>();

  constructor(
    private readonly tools: Tools,
    private readonly cache: Cache,
  ) {}

  /** What turns a seed into a valid input. */
  recipe(recipe: Recipe): Promise<Fingerprint> {
    return memoize(this.#recipes, recipe, () => {
      const { description, guarantees } = this.tools.problem;
      const validators = [...(guarantees ? [guarantees] : []), ...this.tools.listValidatorsOfGenerated()];
      return combine(
        fingerprintSettings(description, recipe.kind === 'generator' ? recipe.args : recipe.narrowing),
        this.#tool('generator', recipe.kind === 'generator' ? recipe.source : null),
        ...validators.map(({ source, args, validExitCodes, listedGroups }) =>
          this.#tool([args, validExitCodes, Boolean(listedGroups?.length)], source),
        ),
      );
    });
  }

  /** What turns the arguments of a scripted case into its files. */
  generator(source: ProgramSource): Promise<Fingerprint> {
    return memoize(this.#generators, source, () => this.#tool('scripted generator', source));
  }

  /** What turns an input into its answer: the reference or a `solver` in its place, and how it is run. */
  answering(settings?: CaseSettings, solver?: ProgramSource): Promise<Fingerprint> {
    if (solver !== undefined) return combine(this.#tool('reference', solver), this.#running(settings));
    return memoize(this.#answerings, settings, () =>
      combine(this.#tool('reference', this.tools.reference), this.#running(settings)),
    );
  }

  /** How a solution is run and its output decided, on a case with these settings. */
  judging(settings?: CaseSettings): Promise<Fingerprint> {
    const { problem } = this.tools;
    const { comparison, maxPasses, checkers } = resolveJudging(problem, settings);
    return combine(
      fingerprintSettings(comparison, maxPasses, settings?.limits),
      this.#running(settings),
      ...checkers.map((checker) => this.#judgeProgram(checker)),
    );
  }

  /** The names, inputs and answers of these cases, and how each is judged. */
  async cases(cases: readonly TestCase[]): Promise<Fingerprint> {
    const { policies, scoring, goal } = this.tools.problem;
    const stored = cases.flatMap(({ origin }) =>
      origin.kind === 'stored' ? [origin.input, origin.answer] : [],
    );
    const parts: Part[] = [
      fingerprintSettings(policies, goal ?? scoring),
      fingerprintContents(this.cache, stored),
    ];

    // Cases share recipes and settings, so each is fingerprinted once and then named by its place among the parts.
    const places = { recipes: new Map(), judgings: new Map(), answerings: new Map() };
    const rows = cases.map(({ name, group, origin, settings }) => {
      if (origin.kind === 'scripted') {
        const judgingPlace = memoize(places.judgings, settings, () => parts.push(this.judging(settings)));
        return [name, group, judgingPlace, parts.push(this.#script(origin, settings))];
      }

      const isAnswered = origin.kind === 'stored' && origin.answer !== null;
      return [
        name,
        group,
        memoize(places.judgings, settings, () => parts.push(this.judging(settings))),
        isAnswered || memoize(places.answerings, settings, () => parts.push(this.answering(settings))),
        origin.kind === 'stored'
          ? origin.isMarkedUnanswered === true
          : [
              origin.seed,
              memoize(places.recipes, origin.recipe, () => parts.push(this.recipe(origin.recipe))),
            ],
      ];
    });
    return combineFingerprints([fingerprintSettings(rows), ...(await Promise.all(parts))]);
  }

  #script(origin: ScriptedOrigin, settings: CaseSettings | undefined): Promise<Fingerprint> {
    const { call, input = null, answer = null, solver, hashes } = origin;
    return combine(
      fingerprintSettings(call?.args, call?.retryArgs, call?.fileStem, hashes?.input, hashes?.answer),
      fingerprintContents(this.cache, [input, answer]),
      ...(call === null ? [] : [this.generator(call.source)]),
      ...(answer !== null || solver === null ? [] : [this.answering(settings, solver)]),
    );
  }

  /** How a solution or the reference is handed its input. */
  #running(settings: CaseSettings | undefined): Promise<Fingerprint> {
    const { interactor, args, inputFileName, outputFileName }: Judging = resolveJudging(
      this.tools.problem,
      settings,
    );
    const files = settings?.files ?? {};
    return combine(
      fingerprintSettings(args, inputFileName, outputFileName, settings?.solutionArgs, Object.keys(files)),
      fingerprintContents(this.cache, Object.values(files)),
      interactor === null ? fingerprintSettings('batch') : this.#judgeProgram(interactor),
    );
  }

  #judgeProgram({ source, protocol }: JudgeProgram): Promise<Fingerprint> {
    return combine(
      fingerprintSettings(protocol),
      this.#build(this.tools.programs.buildSetterProgram(source)),
    );
  }

  #build(building: Promise<Tool>): Promise<Fingerprint> {
    return memoize(this.#builds, building, () => fingerprintBuild(building));
  }

  #tool(role: unknown, source: ProgramSource | null): Promise<Fingerprint> {
    const built = source === null ? [] : [this.#build(this.tools.programs.loadTool(source))];
    return combine(fingerprintSettings(role), ...built);
  }
}
