import { textContent } from '../../../../model/content.ts';
import type { CaseOrigin, KnownSolution } from '../../../../model/problem.ts';
import type { ProgramSource } from '../../../../model/program.ts';
import type { Metadata } from '../metadata.ts';
import type { CaseRule } from './listing.ts';

export interface Solvers {
  readonly solutions: readonly KnownSolution[];
  /** The accepted solution that answers a case for which no `solution` is named. */
  readonly usual: ProgramSource | null;
  /** The usual one is also the problem's reference. */
  readonly isReference: boolean;
}

/** Turns the rules of generators.yaml into origins. Cases that share a rule or a solver share the object. */
export class RuleOrigins {
  readonly #origins = new Map<CaseRule, CaseOrigin>();
  readonly #sources = new Map<string, ProgramSource>();

  constructor(
    private readonly metadata: Metadata,
    private readonly solvers: Solvers,
  ) {}

  find(rule: CaseRule): CaseOrigin {
    const origin = this.#origins.get(rule) ?? this.#translate(rule);
    this.#origins.set(rule, origin);
    return origin;
  }

  #translate({ path, call, input, answer, solverPath }: CaseRule): CaseOrigin {
    const { isAnswerNote } = this.metadata;
    if (call === null && input !== undefined && (answer !== undefined || isAnswerNote))
      return { kind: 'stored', input, answer: answer ?? textContent(''), quotedIn: path };

    return {
      kind: 'scripted',
      call,
      input,
      answer,
      solver: isAnswerNote ? null : this.#findSolver(solverPath),
    };
  }

  /** Undefined stands for the reference. */
  #findSolver(namedPath: string | undefined): ProgramSource | undefined {
    const { solutions, usual, isReference } = this.solvers;
    const path = namedPath ?? (usual?.kind === 'path' && !isReference ? usual.path : undefined);
    if (path === undefined) return undefined;

    // submissions.yaml may state a submission's language and entry point.
    const known = solutions.flatMap(({ source }) =>
      source.kind === 'path' && source.path === path ? source : [],
    );
    const source = this.#sources.get(path) ?? {
      ...(known[0] ?? { kind: 'path', path }),
      prefersPyPy: true,
      getsSolutionExtras: true,
    };
    this.#sources.set(path, source);
    return source;
  }
}
