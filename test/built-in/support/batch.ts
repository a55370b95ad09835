// Runs a solution on many inputs in one process, since 100,000 starts of Node or numpy take hours.
import { mkdtempSync, writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { transformSync } from 'esbuild';
import { execaSync } from 'execa';

export type Batch = (inputs: string[]) => string[];

const PYTHON_LOOP = `
import io, sys
code = compile(sys.argv[1], "solution", "exec")
for text in sys.stdin.read().split("\\0"):
    sys.stdin = io.StringIO(text)
    exec(code, {"__name__": "__main__"})
    print(end="\\0")
`;

// Each of the solutions reads one input and no further, so they can share a stream.
const CPP_LOOP = `
#undef main
int main(int, char **words) {
    int count;
    sscanf(words[1], "%d", &count);
    while (count--) solve_one(), putchar(0);
}
`;

function collectOutputs(program: string, args: string[], input: string) {
  const env = { OPENBLAS_NUM_THREADS: '1' };
  return execaSync(program, args, { input, env }).stdout.split('\0').slice(0, -1);
}

function cppBatch(source: string, workFolder: string): Batch {
  const folder = mkdtempSync(join(workFolder, 'batch-'));
  writeFileSync(join(folder, 'batch.cpp'), `#define main solve_one\n${source}${CPP_LOOP}`);
  execaSync('g++', ['-O2', '-std=gnu++20', 'batch.cpp', '-o', 'batch'], { cwd: folder });
  return (inputs) => collectOutputs(join(folder, 'batch'), [String(inputs.length)], inputs.join(''));
}

function typeScriptBatch(source: string): Batch {
  const program = new Function('require', transformSync(source, { loader: 'ts', format: 'cjs' }).code);
  return (inputs) =>
    inputs.map((input) => {
      const lines: string[] = [];
      program(() => ({
        readFileSync: () => input,
        writeFileSync: (_: number, text: string) => lines.push(text),
      }));
      return lines.join('');
    });
}

export function createBatch(path: string, source: string, workFolder: string): Batch {
  if (extname(path) === '.cpp') return cppBatch(source, workFolder);
  if (extname(path) === '.ts') return typeScriptBatch(source);
  return (inputs) => collectOutputs('python3', ['-c', PYTHON_LOOP, source], inputs.join('\0'));
}
