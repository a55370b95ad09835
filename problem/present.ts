import { type Content, readContentText } from '../model/content.ts';
import { UserError } from '../model/error.ts';
import { MEBIBYTE } from '../model/limits.ts';
import { displayPath } from '../model/locations.ts';
import { type Problem, SAMPLE_GROUP } from '../model/problem.ts';
import { findStoredFiles } from '../model/stored-files.ts';
import { readTextFile } from '../model/text-file.ts';

const LARGEST_SAMPLE_BYTES = 16 * MEBIBYTE;

export interface ShownSample {
  readonly name: string;
  readonly input: string;
  /** Null if the sample has no stored answer. */
  readonly output: string | null;
}

export interface Presentation {
  readonly language: string | null;
  readonly statement: string | null;
  readonly samples: readonly ShownSample[];
  /** The statement, followed by the samples that it does not hold. */
  readonly text: string;
}

function readText(content: Content): string {
  if (content.kind === 'file') return readTextFile(content.path, LARGEST_SAMPLE_BYTES);
  return readContentText(content).replace(/\r\n?/g, '\n');
}

function chooseLanguage({ name, statements }: Problem, asked: string | undefined): string | null {
  const known = Object.keys(statements);
  if (asked === undefined) return known.includes('en') ? 'en' : (known[0] ?? null);

  const code = asked.toLowerCase().replace('_', '-');
  const found =
    known.find((one) => one.toLowerCase() === code) ??
    known.find((one) => one.split('-')[0] === code.split('-')[0]);
  if (found !== undefined) return found;

  throw new UserError(
    `${name} has no statement in "${asked}".`,
    known.length > 0 ? `Choose from: ${known.join(', ')}.` : 'Add statement.md.',
  );
}

function fenced(tag: string, text: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}${tag}\n${text.replace(/\n$/, '')}\n${fence}`;
}

function sampleSection({ name, input, output }: ShownSample): string {
  return [`## ${name}`, fenced('input', input), ...(output === null ? [] : [fenced('output', output)])].join(
    '\n\n',
  );
}

/** Gathers the statement and the samples, as a contestant reads them. */
export function presentProblem(problem: Problem, askedLanguage: string | undefined): Presentation {
  const language = chooseLanguage(problem, askedLanguage);
  const path = problem.statements[language ?? ''];
  const statement = path === undefined || /\.pdf$/i.test(path) ? null : readTextFile(path);

  const samples = (problem.groups.find(({ name }) => name === SAMPLE_GROUP)?.cases ?? []).flatMap(
    (testCase) => {
      const stored = findStoredFiles(testCase);
      if (stored === null) return [];
      return [
        {
          name: testCase.name,
          input: readText(stored.input),
          output: stored.answer && readText(stored.answer),
        },
      ];
    },
  );

  if (path === undefined && samples.length === 0) {
    throw new UserError(
      `${problem.name} has neither a statement nor samples.`,
      'Add statement.md, or name one of the problems that `judgekit list` shows.',
    );
  }

  const head =
    statement?.trimEnd() ??
    `# ${problem.name}${path === undefined ? '' : `\n\nThe statement is a PDF: ${displayPath(path)}`}`;
  const unquoted = samples.filter(({ input }) => !head.includes(`input\n${input}`));

  return { language, statement, samples, text: `${[head, ...unquoted.map(sampleSection)].join('\n\n')}\n` };
}
