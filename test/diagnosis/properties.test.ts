import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readCheckedRun } from '../../diagnosis/native/checked-run.ts';
import { findPossibleCause } from '../../diagnosis/native/warnings.ts';
import { parseFrame, parseSamples } from '../../diagnosis/profile/sampler.ts';
import { diagnoseTrace } from '../../diagnosis/traces/diagnose-trace.ts';
import { undoInlining } from '../../diagnosis/traces/kotlin-inlining.ts';
import type { Diagnosis } from '../../model/diagnosis.ts';
import type { Execution } from '../../model/execution.ts';
import type { Family } from '../../model/language.ts';
import { displayPath } from '../../model/locations.ts';
import type { Program } from '../../model/program.ts';
import { damaged } from '../support/damage.ts';
import { makeFolder } from '../support/folder.ts';

const SEEDED = { seed: 1, numRuns: 100 };
const LINE_COUNT = 20;
const CHECK_FAILED = '\n==judgekit: a check failed==\n';

interface Fault {
  readonly path: string;
  readonly line: number;
  readonly message: string;
}

interface Reader {
  /** What the toolchain prints. Its innermost frame is a library's, where it can be, and line 1 is a caller. */
  readonly print: (fault: Fault) => string;
  readonly read: (text: string, program: Program) => Diagnosis | null;
}

function readTrace(family: Family, code: number): Reader['read'] {
  return (stderr, program) =>
    diagnoseTrace(program, { family }, { ending: { kind: 'exited', code }, stderr });
}

function readCheck(stderr: string, program: Program) {
  const run = readCheckedRun({ program }, { ending: { kind: 'exited', code: 113 }, stderr } as Execution);
  return run.kind === 'found' ? run.diagnosis : null;
}

const RUNTIMES: Record<string, Reader> = {
  Python: {
    read: readTrace('python', 1),
    print: ({ path, line, message }) => `Traceback (most recent call last):
  File "${path}", line 1, in <module>
    main()
  File "${path}", line ${line}, in main
    f()
  File "/usr/lib/python3/random.py", line 7, in f
    raise KeyError
KeyError: ${message}
`,
  },
  Java: {
    read: readTrace('java', 1),
    print: ({ path, line, message }) => `Exception in thread "main" java.lang.RuntimeException: ${message}
\tat java.base/java.lang.Integer.parseInt(Integer.java:7)
\tat Main.solve(${basename(path)}:${line})
\tat Main.main(${basename(path)}:1)
`,
  },
  Go: {
    read: readTrace('go', 2),
    print: ({ path, line, message }) => `panic: ${message}

goroutine 1 [running]:
strings.Repeat(...)
\t/usr/lib/go/src/strings/strings.go:7
main.solve()
\t${path}:${line} +0x1d
main.main()
\t${path}:1 +0x2f
`,
  },
  Rust: {
    read: readTrace('rust', 101),
    print: ({ path, line, message }) => `thread 'main' panicked at ./${basename(path)}:${line}:5:
${message}
note: run with \`RUST_BACKTRACE=1\` environment variable to display a backtrace
`,
  },
  Node: {
    read: readTrace('node', 1),
    print: ({ path, line, message }) => `node:fs:7
  throw error;
  ^

Error: ${message}
    at Object.openSync (node:fs:7:3)
    at solve (${path}:${line}:5)
    at ${pathToFileURL(path)}:1:1

Node.js v20.19.0
`,
  },
};

const CHECKS: Record<string, Reader> = {
  'a failed check of arithmetic': {
    read: readCheck,
    print: ({ path, line, message }) =>
      `${CHECK_FAILED}@${path}:${line}:5\nundefined: ${message}\n@${path}:${line}:0\n@${path}:1:0\n`,
  },
  'a failed assertion': {
    read: readCheck,
    print: ({ path, line, message }) =>
      `${CHECK_FAILED}assert: ${message}\n@/usr/include/assert.h:7:0\n@${path}:${line}:5\n@${path}:1:0\n`,
  },
};

const PLACES: Record<string, Reader> = {
  ...RUNTIMES,
  ...CHECKS,
  AddressSanitizer: {
    read: readCheck,
    print: ({
      path,
      line,
    }) => `${CHECK_FAILED}==7==ERROR: AddressSanitizer: heap-use-after-free on address 0x60
READ of size 4 at 0x60 thread T0
@/usr/include/c++/12/bits/stl_vector.h:7:0
@${path}:${line}:5
@${path}:1:0

freed by thread T0 here:
@${path}:1:0
`,
  },
  "a compiler's warning": {
    read: findPossibleCause,
    print: ({ path, line }) => `${path}:1:9: warning: unused variable 'y' [-Wunused-variable]
${path}:${line}:5: warning: ‘x’ may be used uninitialized [-Wmaybe-uninitialized]
`,
  },
};

const WORDS = [
  'a',
  '42',
  '-1',
  "'x'",
  '"y"',
  '[1, 2]',
  '(3)',
  'at',
  'b:7',
  'f(x):',
  '题目',
  'é',
  '%s',
  '$&',
  '\\',
];
const sentence = fc
  .array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 6 })
  .map((all) => all.join(' '));
const debugOutput = fc
  .array(sentence, { maxLength: 3 })
  .map((lines) => lines.map((one) => `${one}\n`).join(''));

function quoteLine(line: number) {
  return `\tcall(${line}); // 第 ${line} 行`;
}

const savedSource = fc.record({
  name: fc.constantFrom('a.x', 'my sol.x', 'a (1).x', '题解.x', "it's.x", '100%.x'),
  start: fc.constantFrom('', '\ufeff'),
  end: fc.constantFrom('\n', '\r\n'),
});

function saveSource(folder: string, { name = 'a.x', start = '', end = '\n' } = {}) {
  const path = join(folder, name);
  const lines = Array.from({ length: LINE_COUNT }, (_, index) => quoteLine(index + 1));
  writeFileSync(path, start + lines.join(end));
  return { path, program: { sourcePaths: [path] } as unknown as Program };
}

test.each(Object.entries(PLACES))('%s gives the innermost line of the source', (_name, { print, read }) => {
  const folder = makeFolder();
  const lines = fc.integer({ min: 2, max: LINE_COUNT });
  const property = fc.property(savedSource, lines, sentence, debugOutput, (source, line, message, before) => {
    const { path, program } = saveSource(folder, source);
    const found = read(before + print({ path, line, message }), program);
    expect(found).toMatchObject({ file: displayPath(path), line, sourceLine: quoteLine(line) });
  });
  fc.assert(property, SEEDED);
});

test.each(Object.entries(RUNTIMES))('%s gives its message, with LF or CRLF', (_name, { print, read }) => {
  const { path, program } = saveSource(makeFolder());
  const property = fc.property(sentence, debugOutput, (message, before) => {
    const text = before + print({ path, line: 2, message });
    expect(read(text, program)?.message).toBe(message);
    expect(read(text.replaceAll('\n', '\r\n'), program)).toEqual(read(text, program));
  });
  fc.assert(property, SEEDED);
});

test.each(Object.entries(PLACES))('%s, damaged or cut, names no other file', (_name, { print, read }) => {
  const { path, program } = saveSource(makeFolder());
  const whole = print({ path, line: 2, message: 'bad' });
  const cut = fc.noBias(fc.nat(whole.length)).map((length) => whole.slice(0, length));
  const files = fc.sample(fc.oneof(damaged(whole), cut), SEEDED).map((text) => read(text, program)?.file);
  expect(new Set(files)).toEqual(new Set([displayPath(path), undefined]));
});

// A pattern that starts afresh at each character would not get through one of these.
test.each(Object.entries(PLACES))('%s is read after a very long line', (_name, { print, read }) => {
  const { path, program } = saveSource(makeFolder());
  for (const piece of [' ', '1', '1 ', 'a.', 'a:1', '(', '"', '\n']) {
    const text = `${piece.repeat(300_000)}\n${print({ path, line: 2, message: 'bad' })}`;
    expect(read(text, program)?.line).toBe(2);
  }
});

test('samples are read back, and one that a kill cut short is left out', () => {
  const frame = fc.record({ path: fc.constantFrom('a.py', 'C:\\my 题\\a.py', '/a:b/c.py'), line: fc.nat() });
  const sample = fc.record({
    isWaiting: fc.boolean(),
    inputMark: fc.integer(),
    memoryBytes: fc.maxSafeNat(),
    stackBytes: fc.nat(),
    depth: fc.nat(),
    frames: fc.array(frame, { maxLength: 3 }),
  });

  const property = fc.property(fc.array(sample, { minLength: 1 }), fc.nat(), (samples, cutAt) => {
    const lines = samples.map(({ isWaiting, inputMark, memoryBytes, stackBytes, depth, frames }) => {
      const fields = [isWaiting ? 'waiting' : 'running', inputMark, memoryBytes, stackBytes, depth];
      return `${[fields.join(' '), ...frames.map(({ path, line }) => `${path}:${line}`)].join('\t')}\n`;
    });
    const text = lines.join('');
    expect(parseSamples(text, parseFrame)).toEqual(samples);

    const head = text.slice(0, cutAt % text.length);
    expect(parseSamples(head, parseFrame)).toEqual(samples.slice(0, head.split('\n').length - 1));
  });
  fc.assert(property, SEEDED);
});

test("Kotlin's source map leads from an inlined line to the function's, then to its call", () => {
  const folder = makeFolder();
  const program = { words: ['java', '-cp', folder, 'MainKt'] } as unknown as Program;
  const small = fc.integer({ min: 1, max: 50 });

  const property = fc.property(small, small, small, fc.nat(), (first, count, callLine, at) => {
    const files = '*F\n+ 1 main.kt\nMainKt\n+ 2 my util.kt\nUtilKt\n';
    const own = `*S Kotlin\n${files}*L\n1#1,99:1\n${first}#2,${count}:100\n`;
    const calls = `*S KotlinDebug\n${files}*L\n${callLine}#1:100,${count}\n`;
    writeFileSync(join(folder, 'MainKt.class'), `\0\x01SMAP\nmain.kt\nKotlin\n${own}${calls}*E\n\0`);

    const undo = (line: number) => undoInlining({ path: 'main.kt', line }, 'MainKt', program);
    expect(undo(callLine)).toEqual([{ path: 'main.kt', line: callLine }]);
    expect(undo(100 + (at % count))).toEqual([
      { path: 'my util.kt', line: first + (at % count) },
      { path: 'main.kt', line: callLine },
    ]);
  });
  fc.assert(property, SEEDED);
});
