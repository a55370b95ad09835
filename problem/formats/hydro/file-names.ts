import { sortNaturally } from '../../case-files/natural-order.ts';

/** A case that Hydro finds by the names of its files. */
export interface NamedCase {
  readonly input: string;
  readonly output: string;
  /** Orders the cases of a subtask. */
  readonly id: number;
  /** Null where the name gives none. */
  readonly subtaskId: number | null;
}

interface Naming {
  /** Matches an input's path, with the groups `stem`, `id`, `subtask` and `suffix` where it has them. */
  readonly input: RegExp;
  /** The answer's possible paths, best first. */
  readonly listAnswers: (stem: string, suffix: string) => string[];
}

const ENDINGS = ['out', 'ans', 'OUT', 'ANS'];

function alsoAsOutput(path: string): string[] {
  return [path, path.replaceAll('input', 'output').replaceAll('INPUT', 'OUTPUT')];
}

/** The first naming under which an input has an answer counts. */
const NAMINGS: readonly Naming[] = [
  // a1.in, a2-3.in, input1.txt
  {
    input: /^(?<stem>[\w.-]*?(?:(?<subtask>\d*)[-_])?(?<id>\d+))\.(?:in|IN|txt|TXT|in\.txt|IN\.TXT)$/,
    listAnswers: (stem) => [
      ...['out', 'OUT', 'out.txt', 'OUT.TXT', 'ans', 'ANS', 'ans.txt', 'ANS.TXT'].flatMap((ending) =>
        alsoAsOutput(`${stem}.${ending}`),
      ),
      `${stem.replaceAll('input', 'output')}.txt`,
    ],
  },
  // a.in1
  {
    input: /^(?<stem>\D*)\.(?:in|IN)(?<suffix>\d+)$/,
    listAnswers: (stem, suffix) =>
      ['ou', 'out', 'OU', 'OUT'].flatMap((ending) => alsoAsOutput(`${stem}.${ending}${suffix}`)),
  },
  // "any text 2-3.in"
  {
    input: /^(?<stem>\D*(?<subtask>\d+)[-_](?<id>\d+))\.(?:in|IN)$/,
    listAnswers: (stem) => ENDINGS.map((ending) => `${stem}.${ending}`),
  },
  // 1-small.in
  {
    input: /^(?<stem>(?<id>\d+)[-_].*)\.(?:in|IN)$/,
    listAnswers: (stem) => ENDINGS.map((ending) => `${stem}.${ending}`),
  },
];

function nameCase(input: string, paths: ReadonlySet<string>): NamedCase[] {
  for (const naming of NAMINGS) {
    const { stem, id = '0', subtask, suffix = '' } = naming.input.exec(input)?.groups ?? {};
    if (stem === undefined) continue;

    const output = naming.listAnswers(stem, suffix).find((path) => path !== input && paths.has(path));
    if (output !== undefined)
      return [{ input, output, id: Number(id), subtaskId: subtask ? Number(subtask) : null }];
  }
  return [];
}

/** Pairs inputs with answers as Hydro does for a package that lists no cases. */
export function findNamedCases(paths: readonly string[]): NamedCase[] {
  const known = new Set(paths);
  return sortNaturally(
    paths.flatMap((path) => nameCase(path, known)),
    ({ input }) => input,
  );
}
