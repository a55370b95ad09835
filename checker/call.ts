import { realpathSync } from 'node:fs';
import type { RunRequest } from '../execution/launcher.ts';
import type { CheckResult } from '../model/comparison.ts';
import type { Content } from '../model/content.ts';
import { describeEnding, type Execution } from '../model/execution.ts';
import { isWithin } from '../model/locations.ts';
import type { Protocol } from '../model/problem.ts';
import type { Access, Program } from '../model/program.ts';
import {
  DEFAULT_WORTH,
  makeDecision,
  makeFailure,
  NEXT_INPUT_NAME,
  type ProtocolRules,
} from './protocols/protocol.ts';

const FAILED_ASSERT = /Assertion\b.*\bfailed|AssertionError/;
const ASSERT_ADVICE =
  'The fault may be either its own or the solution\'s. If a failed assert means a wrong answer, pass --protocol oj, or set "protocol: oj" in judgekit.yaml.';

/** What a call of a checker and a call of an interactor have in common. */
export interface Call {
  readonly program: Program;
  readonly protocol: Protocol;
  readonly args: readonly string[];
  readonly input: Content;
  readonly answer: Content;
  /** The points that the case is worth, for the protocols that tell the program or scale its score. */
  readonly worth?: number;
  /** The problem's files that the program opens in its working folder. */
  readonly files?: Readonly<Record<string, Content>>;
  /** The files that the previous pass left in its feedback folder. */
  readonly feedback?: Readonly<Record<string, Content>>;
}

/** The decision of a checker or an interactor, and what it leaves for another pass. */
export interface ProgramCheck {
  readonly check: CheckResult;
  /** The input of the next pass. Null unless the program accepted this pass and asked for another. */
  readonly nextInput: Content | null;
  /** The files for the next pass. Like `nextInput`, they last only until the same program runs again. */
  readonly feedback: Record<string, Content>;
  /** Those of them that the solution finds in its scratch folder on the next pass, by path. */
  readonly solutionFiles?: Record<string, Content>;
  /** The feedback file in which it gave a score, whether or not that score counts. */
  readonly scoreName?: string;
}

/**
 * Returns a path at which the program can read the content. That is the content's own path if the program may
 * read it. Otherwise the content is added to `files`, to be placed in the working folder as `name`.
 */
export function placeFile(
  files: Record<string, Content>,
  name: string,
  content: Content,
  program: Program,
): string {
  if (content.kind === 'file' && mayRead(program.access, content.path)) return content.path;
  files[name] = content;
  return name;
}

function mayRead({ readablePaths, hiddenPaths }: Access, path: string): boolean {
  const holdsPath = (place: string): boolean => isWithin(path, place);
  return readablePaths.some(holdsPath) && !hiddenPaths.some(holdsPath) && realpathSync.native(path) === path;
}

/** The part of a request that holds the protocol's arguments, and then the problem's. */
export function buildArgsRequest(
  { takesAbsolutePaths }: ProtocolRules,
  ownArgs: readonly string[],
  { args }: Call,
): Pick<RunRequest, 'pathArgs' | 'args'> {
  return takesAbsolutePaths ? { pathArgs: ownArgs, args } : { args: [...ownArgs, ...args] };
}

/** The part of a request that prepares the working folder and fetches the feedback afterwards. */
export function buildFeedbackRequest(
  { feedbackFolder = '', feedbackNames = [] }: ProtocolRules,
  { feedback = {}, files }: Call,
): Required<Pick<RunRequest, 'files' | 'folders' | 'collect'>> {
  return {
    files: {
      ...files,
      ...Object.fromEntries(
        Object.entries(feedback).map(([name, content]) => [feedbackFolder + name, content]),
      ),
    },
    folders: feedbackFolder === '' ? [] : [feedbackFolder.slice(0, -1)],
    collect: feedbackFolder === '' ? feedbackNames : [feedbackFolder],
  };
}

/** Reads the decision out of a finished run of a checker or an interactor. */
export function readCall(
  role: 'checker' | 'interactor',
  rules: ProtocolRules,
  execution: Execution,
  worth: number = DEFAULT_WORTH,
): ProgramCheck {
  const { ending, stderr, output, collected } = execution;
  const { feedbackFolder = '' } = rules;
  const files = Object.fromEntries(
    Object.entries(collected)
      .filter(([path]) => path.startsWith(feedbackFolder))
      .map(([path, content]) => [path.slice(feedbackFolder.length), content]),
  );

  const stdout: Content = role === 'checker' ? output : { kind: 'bytes', bytes: new Uint8Array() };
  const hasAborted = ending.kind === 'signalled' && ending.signal === 'SIGABRT';
  const unexited =
    hasAborted && rules.rejectsByAborting
      ? makeDecision(false, stderr)
      : makeFailure(describeEnding(ending), stderr);
  const check =
    ending.kind === 'exited' ? rules.read({ code: ending.code, stderr, stdout, files, worth }) : unexited;
  if (check.kind === 'checker-failed') {
    const advice = rules.offersOj && FAILED_ASSERT.test(stderr) ? `\n${ASSERT_ADVICE}` : '';
    return {
      check: { ...check, message: `The ${rules.role ?? role} ${check.message}${advice}` },
      nextInput: null,
      feedback: {},
    };
  }

  const { [NEXT_INPUT_NAME]: nextInput, ...feedback } = files;
  const scoreName = rules.scoreNames?.find((name) => name in files);
  if (check.kind !== 'accepted' || nextInput === undefined)
    return { check, nextInput: null, feedback: {}, scoreName };
  if (rules.stateName === undefined) return { check, nextInput, feedback };

  const state = feedback[rules.stateName];
  if (state === undefined) return { check, nextInput, feedback: {} };
  const solutionFiles = { [feedbackFolder + rules.stateName]: state };
  return { check, nextInput, feedback: { [rules.stateName]: state }, solutionFiles };
}
