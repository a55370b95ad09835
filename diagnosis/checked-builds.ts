import { memoize } from '../cache/memoize.ts';
import { type Execution, exitedCleanly } from '../model/execution.ts';
import type { Family } from '../model/language.ts';
import { extendProgram } from '../model/program.ts';
import {
  type BuildWithFlags,
  buildChecked,
  type CheckDepth,
  type CheckedBuild,
  type CheckedProgram,
  chooseCheckDepth,
} from './native/checked-build.ts';
import { type CheckedRun, readCheckedRun } from './native/checked-run.ts';
import { relaxChecks } from './native/relax-checks.ts';
import { CHECKED_RUST, isUnsignedWrap } from './traces/checked-rust.ts';
import { diagnoseTrace } from './traces/diagnose-trace.ts';

/** How one family of languages is built with checks. */
interface Checking {
  /** For an input of this size. A later one is tried if the one before is too slow. */
  readonly listDepths: (inputBytes: number) => readonly CheckDepth[];
  readonly build: (build: BuildWithFlags, depth: CheckDepth) => Promise<CheckedBuild>;
  readonly relax?: typeof relaxChecks;
  readonly read: (
    checked: CheckedProgram,
    execution: Execution,
    build: BuildWithFlags,
  ) => Promise<CheckedRun>;
}

const NATIVE: Checking = {
  listDepths: (inputBytes) => [...new Set<CheckDepth>([chooseCheckDepth(inputBytes), 'constant-time'])],
  build: buildChecked,
  relax: relaxChecks,
  read: async (checked, execution) => readCheckedRun(checked, execution),
};

const RUST: Checking = {
  listDepths: () => ['constant-time'],
  async build(build): Promise<CheckedBuild> {
    const built = await build(CHECKED_RUST.flags);
    if (built.kind !== 'built') {
      const [said] = built.message.trim().split('\n');
      return { kind: 'unavailable', reason: `It does not build with overflow checks (${said}).` };
    }

    const program = extendProgram(built.program, { environment: CHECKED_RUST.environment });
    return { kind: 'built', program, possibleCause: null };
  },
  async read({ program }, execution, build): Promise<CheckedRun> {
    const diagnosis = diagnoseTrace(program, { family: 'rust' }, execution);
    if (diagnosis?.kind === 'overflow' && (await isUnsignedWrap(execution.stderr, build)))
      return { kind: 'found', diagnosis: { ...diagnosis, title: 'unsigned wrap-around', isPossible: true } };
    if (diagnosis !== null) return { kind: 'found', diagnosis };
    return exitedCleanly(execution.ending) ? { kind: 'clean' } : { kind: 'unfinished', execution };
  },
};

const CHECKINGS: Readonly<Partial<Record<Family, Checking>>> = { native: NATIVE, rust: RUST };

/** The checked builds of one solution. Each is made when it is first needed. */
export interface CheckedBuilds extends Pick<Checking, 'listDepths' | 'relax'> {
  readonly read: (checked: CheckedProgram, execution: Execution) => Promise<CheckedRun>;
  readonly build: (depth: CheckDepth) => Promise<CheckedBuild>;
}

/** Null for a family that has no checked build. */
export function openCheckedBuilds(family: Family | undefined, build: BuildWithFlags): CheckedBuilds | null {
  const checking = family && CHECKINGS[family];
  if (checking === undefined) return null;

  const builds = new Map<CheckDepth, Promise<CheckedBuild>>();
  return {
    ...checking,
    build: (depth) => memoize(builds, depth, () => checking.build(build, depth)),
    read: (checked, execution) => checking.read(checked, execution, build),
  };
}
