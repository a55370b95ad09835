import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekit } from '../support/judgekit.ts';

const ARRAY = 'n:1..300; a[n]:-1e9..1e9';

function makeProblem(yaml: string, files = {}) {
  return makeFolder({
    'judgekit.yaml': `reference: ref.ts\n${yaml}\n`,
    'ref.ts': 'export default () => "0";',
    ...files,
  });
}

function describeVaried(description: string, count: number) {
  return `input: "${description}"\ngroups: { any: { count: ${count}, shapes: varied } }`;
}

async function generate(cwd: string) {
  const out = makeFolder();
  expect(await judgekit(['gen', '--out', out], { cwd })).toMatchObject({ exitCode: 0 });
  return readdirSync(out)
    .filter((name) => name.endsWith('.in'))
    .sort((left, right) => left.localeCompare(right, 'en', { numeric: true }))
    .map((name) => readFileSync(join(out, name), 'utf8'));
}

// No change may alter these hashes: setters' cases would change with them.
test.each([
  [ARRAY, '67d40b2f4b25566d'],
  ['a:1..1e18 b:-5..1e9', 'b5c3c1c260c51d74'],
  ["t:1..20; t*(n:1..200; s[n]:'a-z') sum(n)<=200", 'bb2075e2f7945982'],
  ['n:2..60; p[n]:permutation; tree(n) w:1..1e9', 'f308038077928c5d'],
  ['n:2..40 m:1..200; graph(n,m) connected w:1..1e9', '3e3dbd8f8762d99d'],
  ['n:1..1000 q:1..60; q*(1 i:1..n x:0..1e9 | 2 l:1..n r:l..n)', 'ce21218c84929a03'],
])('the varied cases of %s keep their bytes', async (description, hash) => {
  const inputs = await generate(makeProblem(describeVaried(description, 22)));
  expect(new Set(inputs).size).toBeGreaterThan(20);
  expect(createHash('sha256').update(inputs.join('\0')).digest('hex').slice(0, 16)).toBe(hash);
});

test('the first three cases reach every bound, also after uniform ones were cached', async () => {
  const cwd = makeProblem(`input: "${ARRAY}"\ngroups: { any: { count: 3 } }`);
  await generate(cwd);
  writeFileSync(join(cwd, 'judgekit.yaml'), `reference: ref.ts\n${describeVaried(ARRAY, 3)}`);

  expect(await generate(cwd)).toEqual([
    expect.stringMatching(/^300\n/),
    '1\n-1000000000\n',
    `300\n${Array(300).fill(1e9).join(' ')}\n`,
  ]);
});

test('a shape that the guarantees rule out gives way to a uniform case', async () => {
  const distinct =
    'export default (input) => { const a = input.split("\\n")[1].split(" "); return new Set(a).size < a.length ? "equal" : undefined; };';
  const inputs = await generate(
    makeProblem(`guarantees: distinct.ts\n${describeVaried(ARRAY, 3)}`, { 'distinct.ts': distinct }),
  );
  const [count, ...values] = inputs[2].trim().split(/\s/);
  expect(new Set(values).size).toBe(Number(count));
});
