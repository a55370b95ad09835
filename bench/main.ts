import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { globSync } from 'glob';
import type { Suite } from './measure.ts';

const folder = mkdtempSync(join(tmpdir(), 'judgekit-bench-'));
process.env.XDG_CACHE_HOME = join(folder, 'cache');
// This variable triples the time that Node takes to start.
delete process.env.NODE_EXTRA_CA_CERTS;

const suites = globSync('suites/*.ts', { cwd: import.meta.dirname, posix: true }).map((path) =>
  basename(path, '.ts'),
);
// These take minutes each, so they come last.
const LONG_SUITES = ['diagnosis', 'large-faults', 'stress-bugs', 'scale', 'slowdown', 'stress-memory'];
suites.sort().sort((left, right) => LONG_SUITES.indexOf(left) - LONG_SUITES.indexOf(right));
const asked = process.argv.slice(2);
try {
  for (const name of asked.length > 0 ? asked : suites) {
    if (!suites.includes(name))
      throw new Error(`There is no suite "${name}". Choose from: ${suites.join(', ')}.`);
    const { default: suite }: { default: Suite } = await import(`./suites/${name}.ts`);
    console.log(`\n== ${name} ==`);
    await suite(mkdtempSync(join(folder, `${name}-`)));
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
