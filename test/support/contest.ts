const inFolder = (folder: string, files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

export const DOUBLER = 'read n; echo $((n * 2))\n';

/** A Kattis package that doubles a number. It passes `verify` with no finding, unless `files` spoil it. */
export function kattisProblem(folder: string, files: Record<string, string> = {}) {
  return inFolder(folder, {
    'problem.yaml': 'problem_format_version: 2025-09\nname: Double\nlimits: { time_limit: 5 }\n',
    'data/sample/1.in': '1\n',
    'data/sample/1.ans': '2\n',
    'data/secret/1.in': '4\n',
    'data/secret/1.ans': '8\n',
    'input_validators/positive.sh': 'read n; [ "$n" -gt 0 ] && exit 42\nexit 43\n',
    'submissions/accepted/double.sh': DOUBLER,
    ...files,
  });
}

export function nativeProblem(folder: string, files: Record<string, string> = {}) {
  return inFolder(folder, {
    'judgekit.yaml': 'input: n:1..99\nreference: ref.sh\n',
    'ref.sh': DOUBLER,
    'solutions/accepted/double.sh': DOUBLER,
    ...files,
  });
}

/** One that passes, one that fails, one that cannot be opened, and one of another format further down. */
export const MIXED_CONTEST = {
  ...kattisProblem('a'),
  ...kattisProblem('b <i>', { 'submissions/accepted/wrong.sh': 'echo 2\n' }),
  'c/judgekit.yaml': 'input: [\n',
  ...nativeProblem('day 2/题'),
  'README.md': 'A contest.\n',
};
