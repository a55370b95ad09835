import { hashFiles } from '../cache/file-hashes.ts';
import {
  combineFingerprints,
  fingerprintContents,
  fingerprintSettings,
  UNKNOWN,
} from '../cache/fingerprint.ts';
import { hashContent } from '../cache/hash.ts';
import { memoize } from '../cache/memoize.ts';
import { tryStat } from '../cache/stamps.ts';
import type { Cache } from '../cache/store.ts';
import type { Content } from '../model/content.ts';
import { UserError } from '../model/error.ts';
import type { Fingerprint } from '../model/fingerprint.ts';
import type {
  CaseSettings,
  JudgeProgram,
  Judging,
  Recipe,
  ScriptedOrigin,
  TestCase,
  Validator,
} from '../model/problem.ts';
import type { ProgramSource } from '../model/program.ts';
import { resolveJudging } from './case-judging.ts';
import type { Tool } from './programs.ts';
import type { Tools } from './tools.ts';

type Part = Fingerprint | Promise<Fingerprint>;

async function combine(...parts: readonly Part[]): Promise<Fingerprint> {
  return combineFingerprints(await Promise.all(parts));
}

function listTexts({ origin }: TestCase): (Content | null)[] {
  return origin.kind === 'generated' ? [] : [origin.input ?? null, origin.answer ?? null];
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
  readonly #judgings = new Map<CaseSettings | undefined, Promise<Fingerprint>>();
  readonly #cases = new Map<TestCase, Promise<Fingerprint>>();

  constructor(
    private readonly tools: Tools,
    private readonly cache: Cache,
    private readonly startMs = Date.now() + 1,
  ) {}

  /** Fingerprints of the files as they are now. */
  renew(): Fingerprints {
    return new Fingerprints(this.tools, this.cache, this.startMs);
  }

  /** What turns a seed into a valid input. */
  recipe(recipe: Recipe): Promise<Fingerprint> {
    return memoize(this.#recipes, recipe, () => {
      const { description, guarantees } = this.tools.problem;
      const validators = [...(guarantees ? [guarantees] : []), ...this.tools.listValidatorsOfGenerated()];
      return combine(
        fingerprintSettings(description, recipe.kind === 'generator' ? recipe.args : recipe.narrowing),
        this.#tool('generator', recipe.kind === 'generator' ? recipe.source : null),
        ...validators.map((validator) => this.#validator(validator)),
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
    const { comparison, maxPasses, checkers } = resolveJudging(this.tools.problem, settings);
    return memoize(this.#judgings, settings, () =>
      combine(
        fingerprintSettings(comparison, maxPasses, settings?.limits),
        this.#running(settings),
        ...checkers.map((checker) => this.#judgeProgram(checker)),
      ),
    );
  }

  /** The names, inputs and answers of these cases, and how each is judged. */
  async cases(cases: readonly TestCase[]): Promise<Fingerprint> {
    const { policies, scoring, goal, customGrader } = this.tools.problem;
    const stored = cases.flatMap(({ origin }) =>
      origin.kind === 'stored' ? [origin.input, origin.answer] : [],
    );
    const parts: Part[] = [
      fingerprintSettings(policies, goal ?? scoring),
      fingerprintContents(this.cache, stored),
      ...(customGrader ? [this.grader(customGrader)] : []),
    ];

    // Cases share recipes and settings, so each is fingerprinted once and then named by its place among the parts.
    const places = { recipes: new Map(), judgings: new Map(), answerings: new Map() };
    const rows = cases.map(({ name, group, origin, settings }) => {
      if (origin.kind === 'scripted') {
        const judgingPlace = memoize(places.judgings, settings, () => parts.push(this.judging(settings)));
        const texts = fingerprintContents(this.cache, [origin.input ?? null, origin.answer ?? null]);
        return [name, group, judgingPlace, parts.push(this.#script(origin, settings, texts))];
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

  /** The same for each case alone, so that an edit of one leaves the others' results standing. */
  eachCase(cases: readonly TestCase[]): Promise<Fingerprint[]> {
    const { policies, scoring, goal, groups } = this.tools.problem;
    // What a case is worth, and so what a checker's points mean, depends on the cases beside it.
    const neighbours =
      scoring && groups.map((one) => [one.cases.map(({ name }) => name), one.generated?.count]);
    const rules = fingerprintSettings(policies, goal, scoring, neighbours);
    const fingerprintText = this.#hashTexts(cases.filter((one) => !this.#cases.has(one)).flatMap(listTexts));

    const fingerprintCase = (testCase: TestCase): Promise<Fingerprint> =>
      combine(
        rules,
        fingerprintSettings(testCase.name, testCase.group),
        this.judging(testCase.settings),
        this.#origin(testCase, combineFingerprints(listTexts(testCase).map(fingerprintText))),
      );
    return Promise.all(cases.map((one) => memoize(this.#cases, one, () => fingerprintCase(one))));
  }

  /** What turns the results of cases into those of subtasks. */
  grader(source: ProgramSource): Promise<Fingerprint> {
    return this.#build(this.tools.programs.buildSetterProgram(source));
  }

  /** The files in which the problem keeps copies of these cases. */
  copies(cases: readonly TestCase[]): Fingerprint {
    const texts = cases
      .flatMap(({ copies }) => [copies?.inputPath ?? null, copies?.answerPath ?? null])
      .map((path): Content | null => (path === null ? null : { kind: 'file', path }));
    return combineFingerprints(texts.map(this.#hashTexts(texts)));
  }

  /** What tells a valid input from an invalid one, for these cases. */
  validation(cases: readonly TestCase[]): Promise<Fingerprint> {
    const settings = cases.map((testCase) => testCase.settings);
    const { description, groups, guarantees, validators, hasUnrunValidators } = this.tools.problem;
    const lists = new Set([validators, ...settings.map((one) => one?.validators ?? validators)]);
    const places = new Map([...lists].map((list, place) => [list, place]));
    return combine(
      fingerprintSettings(
        description,
        hasUnrunValidators,
        groups.map(({ name, narrowing }) => [name, narrowing]),
      ),
      fingerprintSettings([...lists].map(({ length }) => length)),
      // Where cases have validators of their own, it matters which case has which.
      fingerprintSettings(lists.size > 1 && settings.map((one) => places.get(one?.validators ?? validators))),
      ...[...[...lists].flat(), ...(guarantees ? [guarantees] : [])].map((one) => this.#validator(one)),
    );
  }

  #script(
    origin: ScriptedOrigin,
    settings: CaseSettings | undefined,
    texts: Fingerprint,
  ): Promise<Fingerprint> {
    const { call, answer = null, solver, hashes } = origin;
    return combine(
      fingerprintSettings(
        call?.args,
        call?.retryArgs,
        call?.fileStem,
        call?.ignoredKeys,
        hashes?.input,
        hashes?.answer,
      ),
      fingerprintSettings(solver === undefined),
      texts,
      ...(call === null ? [] : [this.generator(call.source)]),
      ...(answer !== null || solver === null ? [] : [this.answering(settings, solver)]),
    );
  }

  /** One case's input and answer. `texts` is the fingerprint of those that are given. */
  #origin({ origin, settings }: TestCase, texts: Fingerprint): Promise<Fingerprint> {
    if (origin.kind === 'scripted') return this.#script(origin, settings, texts);

    const answering = origin.kind === 'stored' && origin.answer !== null ? [] : [this.answering(settings)];
    return origin.kind === 'stored'
      ? combine(fingerprintSettings(origin.isMarkedUnanswered), texts, ...answering)
      : combine(
          fingerprintSettings(origin.seed, origin.shapeIndex),
          this.recipe(origin.recipe),
          ...answering,
        );
  }

  /** Hashes these texts together, which is far quicker than one by one, and gives the fingerprint of any of them. */
  #hashTexts(texts: readonly (Content | null)[]): (text: Content | null) => Fingerprint {
    const paths = texts.flatMap((text) => (text?.kind === 'file' ? text.path : []));
    const hashes = new Map(hashFiles(this.cache, paths).map((hash, index) => [paths[index], hash]));
    return (text): Fingerprint => {
      if (text?.kind !== 'file') return fingerprintSettings(text && hashContent(text));
      // A file that is saved during the run may have been read in either state, even if the edit is then undone.
      const isEdited = (tryStat(text.path)?.ctimeMs ?? Infinity) > this.startMs;
      return isEdited ? UNKNOWN : fingerprintSettings(hashes.get(text.path));
    };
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

  #validator({ source, args, validExitCodes, listedGroups, files = {} }: Validator): Promise<Fingerprint> {
    return combine(
      this.#tool([args, validExitCodes, listedGroups, Object.keys(files)], source),
      fingerprintContents(this.cache, Object.values(files)),
    );
  }

  #judgeProgram({ source, protocol, files = {} }: JudgeProgram): Promise<Fingerprint> {
    return combine(
      fingerprintSettings(protocol, Object.keys(files)),
      fingerprintContents(this.cache, Object.values(files)),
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
