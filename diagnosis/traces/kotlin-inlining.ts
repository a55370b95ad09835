import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Program } from '../../model/program.ts';
import type { Frame } from '../source-place.ts';

/** A row of a source map (JSR 45): from which line of which file, how many lines, and their numbers in the class. */
const LINE_ROW = /^(\d+)#(\d+)(?:,(\d+))?:(\d+)(?:,(\d+))?$/gm;

/** The map is plain text inside the class file. The program's own classes come last on its class path. */
function readSourceMap(className: string, { words }: Program): string {
  const folder = words[words.lastIndexOf('-cp') + 1]?.split(delimiter).at(-1) ?? '';
  const path = `${join(folder, ...className.split('.'))}.class`;
  return (existsSync(path) && /SMAP\n.*?\*E\n(?!\*S)/s.exec(readFileSync(path, 'utf8'))?.[0]) || '';
}

function lookUp(section: string, line: number): Frame[] {
  const namesCalls = section.startsWith('KotlinDebug');
  return [...section.matchAll(LINE_ROW)].flatMap(([, from, file, count = 1, to, step = 1]): Frame[] => {
    const offset = line - Number(to);
    if (offset < 0 || offset >= Number(count) * Number(step)) return [];

    const [, path, owner = ''] = new RegExp(`^\\+ ${file} (.+)\\n(.*)`, 'm').exec(section) ?? [];
    if (path === undefined || owner.startsWith('kotlin/')) return [];
    return [{ path, line: Number(from) + (namesCalls ? 0 : offset) }];
  });
}

/**
 * Kotlin numbers inlined code past the end of its file. For such a frame, this gives the line in the inline
 * function, unless that is the library's, and then the line that calls it.
 */
export function undoInlining(frame: Frame, className: string, program: Program): Frame[] {
  if (!frame.path.endsWith('.kt')) return [frame];

  const sections = readSourceMap(className, program).split('\n*S ').slice(1);
  return sections.length === 0 ? [frame] : sections.flatMap((section) => lookUp(section, frame.line));
}
