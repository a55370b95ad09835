import { realpathSync } from 'node:fs';
import type { RunRequest } from '../execution/launcher.ts';
import type { CheckResult } from '../model/comparison.ts';
import type { Content } from '../model/content.ts';
import { describeEnding, type Execution } from '../model/execution.ts';
import { isWithin } from '../model/locations.ts';
import type { Protocol } from '../model/problem.ts';
import type { Access, Program } from '../model/program.ts';
import { failed, NEXT_INPUT_NAME, type ProtocolRules } from './protocols/protocol.ts';

/** What a call of a checker and a call of an interactor have in common. */
export interface Call {
  readonly program: Program;
  readonly protocol: Protocol;
  readonly args: readonly string[];
  readonly input: Content;
  readonly answer: Content;
  /** What the previous pass left. */
  readonly feedback?: Readonly<Record<string, Content>>;
}

export interface ProgramCheck {
  readonly check: CheckResult;
  /** Set where it accepted and asks for another pass on this input. */
  readonly nextInput: Content | null;
  /** To hand to the next pass. Like `nextInput`, it lasts only until the same program runs again. */
  readonly feedback: Record<string, Content>;
}

/** A path by which the program can read the content: its own if that is allowed, else `name`, added to `files`. */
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

/** The part of a request that prepares the feedback folder and fetches it afterwards. */
export function feedbackRequest(
  { feedbackFolder = '', feedbackNames = [] }: ProtocolRules,
  { feedback = {} }: Call,
): Required<Pick<RunRequest, 'files' | 'folders' | 'collect'>> {
  return {
    files: Object.fromEntries(
      Object.entries(feedback).map(([name, content]) => [feedbackFolder + name, content]),
    ),
    folders: feedbackFolder === '' ? [] : [feedbackFolder.slice(0, -1)],
    collect: feedbackFolder === '' ? feedbackNames : [feedbackFolder],
  };
}

export function readCall(
  role: 'checker' | 'interactor',
  rules: ProtocolRules,
  execution: Execution,
): ProgramCheck {
  const { ending, stderr, output, collected } = execution;
  const { feedbackFolder = '' } = rules;
  const files = Object.fromEntries(
    Object.entries(collected)
      .filter(([path]) => path.startsWith(feedbackFolder))
      .map(([path, content]) => [path.slice(feedbackFolder.length), content]),
  );
  const stdout: Content = role === 'checker' ? output : { kind: 'bytes', bytes: new Uint8Array() };
  const check =
    ending.kind === 'exited'
      ? rules.read({ code: ending.code, stderr, stdout, files })
      : failed(describeEnding(ending), stderr);
  if (check.kind === 'checker-failed')
    return { check: { ...check, message: `The ${role} ${check.message}` }, nextInput: null, feedback: {} };
  const { [NEXT_INPUT_NAME]: nextInput, ...feedback } = files;
  const goesOn = check.kind === 'accepted' && nextInput !== undefined;
  return goesOn ? { check, nextInput, feedback } : { check, nextInput: null, feedback: {} };
}
