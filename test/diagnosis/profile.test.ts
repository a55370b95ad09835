import { afterAll, describe, expect } from 'vitest';
import { openCache } from '../../cache/store.ts';
import { profileFailure } from '../../diagnosis/profile/profile.ts';
import type { ProfileRequest } from '../../diagnosis/profile/request.ts';
import { openLauncher } from '../../execution/open-launcher.ts';
import { createBuilder } from '../../languages/builder.ts';
import { loadLanguages } from '../../languages/language-table.ts';
import { findLanguage } from '../../languages/languages.ts';
import { textContent } from '../../model/content.ts';
import { DEFAULT_LIMITS, MEBIBYTE } from '../../model/limits.ts';
import { makeFolder } from '../support/folder.ts';
import { testWith } from '../support/toolchains.ts';

const limits = { ...DEFAULT_LIMITS, memoryBytes: 256 * MEBIBYTE };
const workFolder = makeFolder();
const cache = openCache({ enabled: true, workFolder });
const launcher = await openLauncher({ confine: true, workFolder });
const slot = launcher.createSlot();
const builder = createBuilder({ launcher, cache, workFolder });

afterAll(() => launcher.close());

const LANGUAGES = {
  c: { tool: 'gcc', name: 'a.c' },
  cpp: { tool: 'g++', name: '题 a.cpp' },
  python: { tool: 'python3', name: '题 a.py' },
  pypy: { tool: 'pypy3', name: 'a.py' },
  java: { tool: 'javac', name: 'a.java' },
  kotlin: { tool: 'kotlinc', name: 'a.kt' },
};

type Row = keyof typeof LANGUAGES;
type Options = Partial<ProfileRequest> & { input?: string; linksStatically?: boolean };

async function profile(row: Row, text: string, { input = '', linksStatically, ...request }: Options = {}) {
  const { name } = LANGUAGES[row];
  const path = `${makeFolder({ [name]: text })}/${name}`;
  const build = (moreFlags: readonly string[]) =>
    builder.build(
      { kind: 'path', path, language: row },
      {
        ...{ role: 'solution', readablePaths: [], hiddenPaths: [], emit: () => {} },
        ...{ memoryBytes: limits.memoryBytes, moreFlags, linksStatically: linksStatically ?? false },
      },
    );
  const plain = await build([]);
  if (plain.kind !== 'built') throw new Error(plain.message);

  return profileFailure({
    language: findLanguage(await loadLanguages(cache), row),
    program: plain.program,
    verdict: 'TLE',
    cpuMs: limits.cpuMs,
    limits,
    cache,
    build,
    run: (asked) => slot.run({ ...asked, input: textContent(input) }),
    signal: new AbortController().signal,
    ...request,
  });
}

/** The cause must lie on the line that says HERE. A program with no such line must get none. */
function check(row: Row, title: string, kind: string | null, text: string, options?: Options) {
  testWith(LANGUAGES[row].tool)(`${row}: ${title}`, async () => {
    const inquiry = await profile(row, text, options);
    const line = text.split('\n').findIndex((each) => each.includes('HERE')) + 1;
    const file = expect.stringContaining(LANGUAGES[row].name);

    if (kind === null) expect(inquiry).toEqual({ kind: 'no-cause' });
    else expect(inquiry).toMatchObject({ kind: 'found', diagnosis: { kind, file, line } });
    expect(JSON.stringify(inquiry)).not.toContain('endless');
  });
}

const inJava = (members: string) => `import java.util.*;\npublic class Main {\n${members}\n}\n`;
const MLE = { verdict: 'MLE' } as const;
const WAITS = { cpuMs: 20 };

describe('the slow line', () => {
  check(
    'cpp',
    'memmove below a template, after a large input',
    'slow',
    `#include <iostream>
#include <vector>
int main() {
  std::vector<int> a(300000);
  for (auto &x : a) std::cin >> x;
  while (a[0]) {
    a.push_back(a[0]);
    a.erase(a.begin()); // HERE
  }
}`,
    { input: '123456 '.repeat(300_000) },
  );
  check(
    'cpp',
    'a call that GCC places at the end of its function',
    'slow',
    `#include <string>
int main() {
  std::string s;
  for (int i = 0; i < 5000000; i++) {
    s = s + 'a'; // HERE
  }
  return s.size();
}`,
  );
  check(
    'c',
    'a static program whose globals are named like system calls',
    'slow',
    `#include <string.h>
char text[1 << 20]; volatile long write, open, lseek;
int main(void) {
  memset(text, 'a', sizeof text - 1);
  for (;;) {
    text[open] = 'b';
    write += strlen(text); // HERE
  }
}`,
    { linksStatically: true },
  );
  check(
    'python',
    'a search of a list, in a thread that floods stderr',
    'slow',
    `import sys, threading
def main():
    items = list(range(200000))
    while True:
        found = -1 in items  # HERE
        print('x' * 100, file=sys.stderr)
threading.Thread(target=main).start()`,
  );
  for (const row of ['python', 'pypy'] as const)
    check(
      row,
      'time in a library',
      'slow',
      `import copy
grid = [[0] * 100 for _ in range(100)]
while __name__ == '__main__':
    other = copy.deepcopy(grid)  # HERE
    other[0][0] = 1`,
    );
  check(
    'java',
    'time in a library, in a source not named after its class',
    'slow',
    inJava(`public static void main(String[] args) {
  List<Integer> items = new LinkedList<>(Collections.nCopies(100000, 1));
  for (long sum = 0; sum >= 0; ) {
    sum += items.indexOf(2) + 1; // HERE
  }
}`),
  );
  check(
    'kotlin',
    'time in an inlined library function',
    'slow',
    `fun main() {
  val items = java.util.LinkedList(List(100000) { 1 })
  while (items.none { it == 2 }) {} // HERE
}`,
  );
});

describe('a program that waits', () => {
  check('python', 'is named where it sleeps', 'slow', 'import time\nx = 1\ntime.sleep(999)  # HERE', WAITS);
  check(
    'java',
    'is named where it sleeps',
    'slow',
    inJava('public static void main(String[] args) throws Exception {\nThread.sleep(999999); // HERE\n}'),
    WAITS,
  );
  check(
    'c',
    'is not blamed for its earlier work',
    null,
    '#include <unistd.h>\nint main(void) {\nfor (volatile int i = 0; i < 1e8; i++);\nsleep(999);\n}',
    WAITS,
  );
});

describe('recursion', () => {
  check(
    'cpp',
    'a search that walks back to its parent',
    'recursion',
    `#include <vector>
std::vector<int> next[2] = {{1}, {0}};
int size[2];
void visit(int u) {
  for (int v : next[u]) {
    visit(v); // HERE
    size[u] += size[v];
  }
}
int main() { visit(0); }`,
    MLE,
  );
  check(
    'c',
    'an allocation at the bottom of a deep recursion is none',
    null,
    `#include <stdlib.h>
#include <string.h>
char *volatile block;
void descend(int n) {
  if (n == 0) for (int i = 0; i < 600; i++) memset(block = malloc(1 << 20), 1, 1 << 20);
  else descend(n - 1);
  block = 0;
}
int main(void) { descend(500000); }`,
    MLE,
  );
  for (const row of ['python', 'pypy'] as const)
    check(
      row,
      'a missing base case',
      'recursion',
      `import sys
sys.setrecursionlimit(10 ** 8)
def count(n):
    return count(n - 1) + 1  # HERE
count(5)`,
      MLE,
    );
  check(
    'python',
    'an allocation at the bottom of a deep recursion is none',
    null,
    `import sys
sys.setrecursionlimit(10 ** 6)
def descend(n):
    return descend(n - 1) if n else [[1] * 100000 for _ in range(800)]
descend(10000)`,
    MLE,
  );
  check(
    'python',
    'an allocation after a recursion that fits is none',
    null,
    `import sys
sys.setrecursionlimit(10 ** 7)
def descend(n):
    return descend(n - 1) + 1 if n else 0
descend(300000)
grid = [[1] * 100000 for _ in range(800)]`,
    MLE,
  );
  check(
    'java',
    'a missing base case',
    'recursion',
    inJava(`static int count(int n) {
  return count(n - 1) + 1; // HERE
}
public static void main(String[] args) { count(5); }`),
    MLE,
  );
  check(
    'java',
    'an allocation at the bottom of a deep recursion is none',
    null,
    inJava(`static Object descend(int n) { return n == 0 ? new long[600][100000] : descend(n - 1); }
public static void main(String[] args) { descend(10000); }`),
    MLE,
  );
});

testWith('python3')('an aborted inquiry starts no run', async () => {
  const run = () => expect.unreachable();
  const signal = AbortSignal.abort(new Error('Saved again.'));
  await expect(profile('python', 'pass', { run, signal })).rejects.toThrow('Saved again.');
});
