import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, extname, join, resolve } from 'node:path';
import { COMMENT_OR_LITERAL } from '../../languages/jvm/java.ts';
import { languageFilePath } from '../../languages/language-table.ts';
import { BUILT_IN_LANGUAGES, isSource } from '../../languages/languages.ts';
import { UserError } from '../../model/error.ts';
import { displayPath } from '../../model/locations.ts';
import { describeUtf16, isUtf16 } from '../../model/text-file.ts';

export interface SolutionFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

const HEADER = /\.(h|hh|hpp|hxx|h\+\+)$/i;
const JAVA_LANDMARK = /[{}]|\b(?:class|interface|enum|record)\s+([\w$]+)|\bvoid\s+main\s*\(/g;

export function isProgramName(name: string): boolean {
  return isSource(BUILT_IN_LANGUAGES, name) && !HEADER.test(name);
}

function isFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
}

export function templateFolder(): string {
  return dirname(languageFilePath());
}

function findTemplateIn(folder: string): string | null {
  const paths = (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => /^template\.[^.]+$/i.test(name) && isProgramName(name))
    .map((name) => join(folder, name))
    .filter(isFile);
  if (paths.length <= 1) return paths[0] ?? null;
  throw new UserError(
    `There are several templates: ${paths.sort().map(displayPath).join(', ')}.`,
    'Name one with --template FILE.',
  );
}

/** The file that the user named, else `template.*` in `folder`, else that in the configuration folder. */
export function findTemplate(folder: string, given: string | undefined): string | null {
  if (given === undefined) return findTemplateIn(folder) ?? findTemplateIn(templateFolder());
  if (isFile(given)) return resolve(given);
  throw new UserError(
    `--template ${given}: no such file.`,
    'Name the source file that each solution starts from.',
  );
}

/** Gives the top-level class that holds `main` this name, unless some class has it already. */
function renameMainClass(source: string, className: string): string {
  const code = source.replace(COMMENT_OR_LITERAL, (text) => ' '.repeat(text.length));
  let depth = 0;
  let topClass: string | undefined;
  let mainClass: string | undefined;
  for (const [token, name] of code.matchAll(JAVA_LANDMARK)) {
    if (name === className) return source;
    if (token === '{' || token === '}') depth += token === '{' ? 1 : -1;
    else if (name !== undefined && depth === 0) topClass = name;
    else if (name === undefined && depth === 1) mainClass ??= topClass;
  }

  return source.replace(/[\w$]+/g, (word, offset: number) =>
    word === mainClass && code[offset] !== ' ' ? className : word,
  );
}

export function fillTemplate(path: string, javaClass: string): SolutionFile {
  const [ending, bytes] = [extname(path), readFileSync(path)];
  if (isUtf16({ kind: 'bytes', bytes })) throw new UserError(describeUtf16(displayPath(path)));
  if (ending.toLowerCase() !== '.java') return { name: `main${ending}`, bytes };

  // Latin-1 keeps every byte, whatever the file's encoding.
  const source = renameMainClass(bytes.toString('latin1'), javaClass);
  return { name: `${javaClass}.java`, bytes: Buffer.from(source, 'latin1') };
}
