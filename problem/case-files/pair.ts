import { groupBy } from '../../model/group-by.ts';
import { sortNaturally } from './natural-order.ts';

/** Paths are relative, with `/` between folders. */
export interface CaseFiles {
  /** The input's path without its extension. */
  readonly name: string;
  readonly input: string;
  readonly answer: string | null;
}

interface Layout {
  /** Matches an input's path. Its first group is the part that the answer's path starts with. */
  readonly input: RegExp;
  /** Replacements that give the answer's path, best first. */
  readonly answers: readonly string[];
  /**
   * Files that are not inputs can match this layout too. So a match with no answer counts as a case only if
   * some other match has an answer.
   */
  readonly needsCompany: boolean;
}

// `.ans` comes before `.out`: where both exist, `.out` is what some program printed.
const LAYOUTS: readonly Layout[] = [
  { input: /^(.+)\.inp?$/is, answers: ['$1.ans', '$1.out'], needsCompany: false },
  { input: /^(.+)\.in(\d+)$/is, answers: ['$1.ans$2', '$1.out$2', '$1.ou$2'], needsCompany: false },
  { input: /^(.+)\.in\.txt$/is, answers: ['$1.ans.txt', '$1.out.txt'], needsCompany: false },
  { input: /^((?:.*\/)?)i\.(\d+)$/is, answers: ['$1o.$2'], needsCompany: true },
  {
    input: /^((?:.*\/)?[^/]*?)in(put)?([-_.]?\d[^/]*\.txt)$/is,
    answers: ['$1out$2$3', '$1ans$3', '$1answer$3'],
    needsCompany: true,
  },
  { input: /^(.+\/)in(put)?\.txt$/is, answers: ['$1out$2.txt', '$1answer.txt'], needsCompany: true },
  { input: /^((?:.*\/)?\d+)$/s, answers: ['$1.a'], needsCompany: true },
];

/** Every layout's input ends so. Answers seldom do, and are spared the patterns, which are slow even to compile. */
const INPUT_ENDING = /(\.inp?|\d|\.txt)$/i;

/** `in/NAME` has its answer in `out/`, under the same name or one that a layout gives. */
const INPUT_FOLDER = /^((?:.*\/)?)in(puts?)?\/([^/]+)$/is;
const BUILD_TEMPLATE = /(^|\/)(makefile|manifest|requirements[^/]*|configure|[^/]*\.(h|pc|cmake|txt))\.in$/i;

/** Whether the file is hidden, or was left behind by an editor, an archiver or a file manager. */
export function isStrayFile(path: string): boolean {
  return /(^|\/)(\.|__MACOSX\/|(thumbs\.db|desktop\.ini)$)|(~|\.bak|\.swp)$/i.test(path);
}

function listAnswerCandidates(path: string, layout: Layout | undefined): string[] {
  const beside = layout?.answers.map((answer) => path.replace(layout.input, answer)) ?? [];
  if (!INPUT_FOLDER.test(path)) return beside;
  return [...beside, ...[...beside, path].map((answer) => answer.replace(INPUT_FOLDER, '$1out$2/$3'))];
}

function findAnswer(path: string, layout: Layout | undefined, index: Map<string, string[]>): string | null {
  // Letter case is ignored, unless two inputs differ in nothing else.
  const hasTwin = index.get(path.toLowerCase())?.length !== 1;
  const stem = hasTwin ? (layout?.input.exec(path)?.[1] ?? '') : '';

  for (const candidate of listAnswerCandidates(path, layout)) {
    const spellings = index.get(candidate.toLowerCase()) ?? [];
    const found = spellings.includes(candidate) ? candidate : spellings.find((one) => one.startsWith(stem));
    if (found !== undefined) return found;
  }

  return null;
}

export function withoutExtension(path: string): string {
  return path.replace(/(\.in)?\.[a-z]+$/i, '');
}

/** Pairs inputs with answers among relative paths, in natural order. Other files are left out. */
export function pairCaseFiles(paths: readonly string[]): CaseFiles[] {
  const kept = paths.filter((path) => !isStrayFile(path));
  const index = groupBy(kept, (path) => path.toLowerCase());
  const inputs = kept.flatMap((input) => {
    const layout = INPUT_ENDING.test(input) ? LAYOUTS.find((row) => row.input.test(input)) : undefined;
    if (layout === undefined && !INPUT_FOLDER.test(input)) return [];
    return [{ input, layout, answer: findAnswer(input, layout, index) }];
  });
  const answers = new Set(inputs.map(({ answer }) => answer));
  const layoutsInUse = new Set(inputs.filter(({ answer }) => answer !== null).map(({ layout }) => layout));

  const cases = inputs.filter(({ input, layout, answer }) => {
    if (answer !== null) return true;
    if (answers.has(input) || BUILD_TEMPLATE.test(input)) return false;
    return layout?.needsCompany === false || layoutsInUse.has(layout) || INPUT_FOLDER.test(input);
  });
  const names = new Set<string>();

  return sortNaturally(cases, ({ input }) => withoutExtension(input)).map(({ input, answer }) => {
    const name = names.has(withoutExtension(input)) ? input : withoutExtension(input);
    names.add(name);
    return { name, input, answer };
  });
}
