import { posix } from 'node:path';
import { quote } from 'shlex';
import { type Content, textContent } from '../../model/content.ts';
import { UserError } from '../../model/error.ts';
import { GROUP_PLACEHOLDER, type Protocol } from '../../model/problem.ts';
import { isSourceIn } from '../../model/source-endings.ts';
import {
  type ExportFormat,
  type ExportSource,
  type Files,
  inFolder,
  type PortableJudge,
  type PortableProgram,
  type PortableValidator,
} from './source.ts';

const COMPILERS = { c: 'cc -O2 -std=gnu11', cpp: 'c++ -O2 -std=gnu++20' } as const;

export function writeScript(lines: readonly string[]): Content {
  return textContent(['#!/bin/sh', 'here=$(dirname "$0")', ...lines, ''].join('\n'));
}

function pathIn(folder: string, name: string): string {
  return `"$here"/${quote(folder === '' ? name : `${folder}/${name}`)}`;
}

function startCommand({ language, entry }: PortableProgram, folder: string): string {
  if (language === 'other') {
    throw new UserError(
      `${entry} is in a language that an exported problem cannot build.`,
      'Write it in C, C++, Python, JavaScript or TypeScript.',
    );
  }
  if (language === 'python') return `python3 ${pathIn(folder, entry)}`;
  if (language === 'javascript') return `node ${pathIn(folder, entry)}`;
  return language === 'scripted' ? pathIn(folder, 'run') : pathIn(folder, 'program');
}

function buildLines({ language, entry, files }: PortableProgram, folder: string): string[] {
  if (language === 'scripted')
    return 'build' in files ? [`(cd ${pathIn('', folder)} && ./build) || exit 1`] : [];
  if (language !== 'c' && language !== 'cpp') return [];

  const units = [
    entry,
    ...Object.keys(files).filter((path) => path !== entry && isSourceIn(path, 'c', 'cpp')),
  ];
  const sources = units.map((path) => pathIn(folder, path)).join(' ');

  return [`${COMPILERS[language]} -o ${pathIn(folder, 'program')} ${sources} -lm || exit 1`];
}

/** BAPCtools takes no program with subfolders. So the files lie side by side, and the lines put them in their places. */
function flatten(files: Files): { files: Files; lines: string[] } {
  const moves = Object.entries(files).map(([path, content], index) => {
    const name = `${index + 1}-${posix.basename(path).replace(/[^\w.-]/g, '_')}`;
    return { path, content, name };
  });
  const folders = new Set(moves.map(({ path }) => pathIn('', posix.dirname(path))));

  return {
    files: Object.fromEntries(moves.map(({ name, content }) => [name, content])),
    lines: [
      `mkdir -p ${[...folders].join(' ')} || exit 1`,
      ...moves.map(({ name, path }) => `cp ${pathIn('', name)} ${pathIn('', path)} || exit 1`),
      ...moves
        .filter(({ path }) => /\/(build|run)$/.test(path))
        .map(({ path }) => `chmod +x ${pathIn('', path)}`),
    ],
  };
}

/** Makes a Kattis program: a subfolder for each of our programs, a `build` script and a `run` script. */
function scriptedFolder(
  format: ExportFormat,
  programs: readonly (readonly [folder: string, PortableProgram])[],
  runLines: readonly string[],
): Files {
  const nested: Files = Object.assign({}, ...programs.map(([folder, { files }]) => inFolder(folder, files)));
  const { files, lines } = format === 'kattis-2025-09' ? flatten(nested) : { files: nested, lines: [] };

  return {
    build: writeScript([...lines, ...programs.flatMap(([folder, program]) => buildLines(program, folder))]),
    run: writeScript(runLines),
    ...files,
  };
}

/**
 * The lines that turn testlib's exit code into Kattis's. The script does not know which case it judges, so it
 * accepts points only if they would be full marks on every case.
 */
function scoreLines(protocol: Protocol, mostPoints: number | null): string[] {
  const isFull =
    protocol !== 'testlib' || mostPoints === null
      ? '$2 == 1 || $2 == 100'
      : `$2 > 0 && $2 >= ${mostPoints} - 0.00005`;
  return [
    'code=$?',
    `grep -q '^partially correct (' "$3/judgemessage.txt" && exit 43`,
    'case $code in',
    '  0) ;;',
    '  1 | 2 | 4 | 8) exit 43 ;;',
    `  7) awk '$1 == "points" { full = (${isFull}); exit } END { exit !full }' "$3/judgemessage.txt" || exit 43 ;;`,
    '  *) exit 1 ;;',
    'esac',
  ];
}

/** Lines that call one checker or interactor, and go on only if it accepts. */
function judgeLines(
  { program, protocol }: PortableJudge,
  folder: string,
  args: readonly string[],
  isInteractor: boolean,
  mostPoints: number | null,
): string[] {
  const [command, rest] = [startCommand(program, folder), args.map((arg) => ` ${quote(arg)}`).join('')];
  if (protocol === 'kattis' || protocol === 'hydro-kattis') {
    return [
      `${command} "$1" "$2" "\${3%/}/"${rest}${isInteractor ? '' : ' < "$3/output"'}`,
      'code=$?',
      '[ $code = 42 ] || exit $code',
    ];
  }

  const call = `${command} "$1" "$3/output" "$2"${rest} 2>> "$3/judgemessage.txt"`;
  if (protocol === 'oj')
    return [call, 'case $? in 0) ;; 12[6-9] | 1[3-9]? | 2??) exit 1 ;; *) exit 43 ;; esac'];
  if (protocol === 'testlib' || protocol === 'luogu') return [call, ...scoreLines(protocol, mostPoints)];
  // Under Hydro the message decides, even where the exit code is 0.
  if (protocol === 'hydro') {
    const isFull = '$1 == "ok" || ($1 == "points" && ($2 == 1 || $2 == 100))';
    const test = `awk '{ full = (${isFull}); exit } END { exit !full }' "$3/judgemessage.txt" || exit 43`;
    return [call, ...scoreLines(protocol, mostPoints), test];
  }
  throw new UserError(`A checker of the ${protocol} protocol can be exported only for hydro.`);
}

/** The lines of a Kattis output validator that calls the problem's own programs. `findFolder` says where each lies. */
export function outputValidatorLines(
  { checkers, interactor, problem, mostPoints }: ExportSource,
  findFolder: (role: string) => string,
): string[] {
  const { args, checkers: ownCheckers, interactor: ownInteractor } = problem.judging;
  const dataName = [...ownCheckers, ownInteractor]
    .flatMap((judge) => Object.keys(judge?.files ?? {}))
    .find(
      (name) => !/\.(h|hpp)$/.test(name) && !isSourceIn(name, 'c', 'cpp', 'python', 'javascript', 'shell'),
    );
  if (dataName !== undefined)
    throw new UserError(`A checker or an interactor that opens ${dataName} can be exported only for hydro.`);

  // Hydro hands a pass's files to the solution too, and looks for them in another folder.
  if (
    problem.judging.maxPasses > 1 &&
    [...checkers, interactor].some((judge) => judge?.protocol.startsWith('hydro'))
  )
    throw new UserError("A problem with Hydro's multi_pass can be exported only for hydro.");

  const opening =
    interactor === null
      ? ['cat > "$3/output"']
      : [
          "trap '' PIPE",
          ': > "$3/output"',
          ...judgeLines(interactor, findFolder('interactor'), args, true, mostPoints),
        ];

  return [
    ...opening,
    ...checkers.flatMap((checker, index) =>
      judgeLines(checker, findFolder(`checker${index + 1}`), args, false, mostPoints),
    ),
    'exit 42',
  ];
}

export function outputValidatorFolder(source: ExportSource): Files {
  const programs = [
    ...(source.interactor === null ? [] : [['interactor', source.interactor.program] as const]),
    ...source.checkers.map(({ program }, index) => [`checker${index + 1}`, program] as const),
  ];
  return scriptedFolder(
    source.format,
    programs,
    outputValidatorLines(source, (role) => role),
  );
}

/** The judge calls the script with the group's name, which it splits at any spaces. */
function quoteWithGroup(arg: string): string {
  return (
    arg
      .split(GROUP_PLACEHOLDER)
      .map((part) => part && quote(part))
      .join('"$*"') || "''"
  );
}

/** A Kattis validator in a language that our scripts cannot start is left for the judge to build. */
export function isBuiltByJudge({ program, validExitCodes }: PortableValidator): boolean {
  return program.language === 'other' && validExitCodes.every((code) => code === 42);
}

export function inputValidatorFolder(format: ExportFormat, validator: PortableValidator): Files {
  const { program, args, validExitCodes, groupUse, flaggedGroups } = validator;
  if (isBuiltByJudge(validator)) return program.files;

  const command = [startCommand(program, 'validator'), ...args.map(groupUse ? quoteWithGroup : quote)].join(
    ' ',
  );

  return scriptedFolder(
    format,
    [['validator', program]],
    [
      flaggedGroups === undefined
        ? command
        : `case "$*" in ${flaggedGroups.map(quote).join(' | ')}) ${command} --group "$*" ;; *) ${command} ;; esac`,
      `case $? in ${validExitCodes.join(' | ')}) exit 42 ;; *) exit 43 ;; esac`,
    ],
  );
}

/** A Kattis output validator that is one JavaScript file. */
export function javascriptFolder(script: Content): Files {
  return {
    'checker.cjs': script,
    build: writeScript(['node --check "$here/checker.cjs"']),
    run: writeScript(['exec node "$here/checker.cjs" "$@"']),
    README: textContent('This validator needs Node.js 20 or later on the search path, as node.\n'),
  };
}
