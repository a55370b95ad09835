import { fileURLToPath } from 'node:url';
import type { Frame } from '../source-place.ts';
import { matchFrames, type Trace, type TraceFormat } from './trace.ts';

const FOOTER = /\n(?:\(Use `node --trace-uncaught.*\n)?\nNode\.js v[\d.]+\S*\n$/;
/** Where it was thrown, that line, and a mark under it. Far along a line, Node leaves the mark out. */
const THROW_SITE = /^(?<path>.+):(?<line>\d+)\n.*\n(?:[ \t]*\^+\n|[ \t]*\n)/gm;
const ERROR = /^\s*(?<title>[^\s:]+)(?: \[[^\]\n]*\])?(?:: (?<message>.*?))?\n+ {4}at /s;
/** `at place`, or `at name (place)`. */
const FRAME =
  /^ {4}at (?:async )?(?:(?=.*\)(?: \{)?$).*? \()?(?<path>.+):(?<line>\d+):(?<column>\d+)\)?(?: \{)?$/gm;

/** An ES module is named by its URL. */
function decodeUrl(frame: Frame): Frame[] {
  try {
    return [frame.path.startsWith('file:') ? { ...frame, path: fileURLToPath(frame.path) } : frame];
  } catch {
    // It only looked like a frame.
    return [];
  }
}

function read(stderr: string): Trace[] {
  if (!FOOTER.test(stderr)) return [];

  const report = stderr.replace(FOOTER, '');
  const sites = [...report.matchAll(THROW_SITE)];
  const site = sites.findLast(([text]): boolean => text.endsWith('^\n')) ?? sites.at(-1);
  if (site === undefined) return [];

  const thrown = report.slice(site.index + site[0].length);
  const frames = [...matchFrames(thrown, FRAME), ...matchFrames(site[0], THROW_SITE)].flatMap(decodeUrl);
  const { title = '', message = '' } = ERROR.exec(thrown)?.groups ?? {
    title: 'thrown value',
    message: thrown,
  };
  return [{ title, message, frames }];
}

export const NODE_TRACES: TraceFormat = {
  endings: [1, 7],
  read,
  kinds: [
    [/^TypeError: Cannot (read|set) propert.* of (null|undefined)/, 'null-pointer'],
    [/^TypeError: Reduce of empty array/, 'empty-container'],
    [/^RangeError: Division by zero/, 'division-by-zero'],
    [/^RangeError: .*outside .*bounds/, 'out-of-bounds'],
    [/^RangeError: Maximum call stack/, 'recursion'],
    [/^AssertionError:/, 'assertion'],
  ],
};
