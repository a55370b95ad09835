import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isUnsignedWrap } from '../../diagnosis/traces/checked-rust.ts';
import type { BuildResult } from '../../model/program.ts';
import { damagedBesideNumbers } from '../support/damage.ts';
import { makeFolder } from '../support/folder.ts';
import { oddName } from '../support/odd-names.ts';

interface Check {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly operation: 'add' | 'mul';
  readonly isSigned: boolean;
}

function escapeForLlvm(text: string) {
  return Buffer.from(text)
    .toString('latin1')
    .replace(/[^ -~]|["\\]/g, (byte) =>
      byte === '\\' ? '\\\\' : `\\${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`,
    );
}

/** An older rustc checks an unsigned sum with an intrinsic too. */
function printInstruction({ operation, isSigned }: Check, isOld: boolean) {
  return isSigned || isOld || operation === 'mul'
    ? `%0 = call { i64, i1 } @llvm.${isSigned ? 's' : 'u'}${operation}.with.overflow.i64(i64 %n, i64 3)`
    : '%_4.1 = icmp ult i64 %_4.0, %n';
}

function printListing(checks: Check[], isOld = false) {
  const parts = checks.map((check, at) => {
    const [place, scope, file] = [1, 2, 3].map((offset) => `!${100 + 10 * at + offset}`);
    const scopes = [
      `distinct !DISubprogram(name: "f", scope: !5, file: ${file}, line: 1, type: !6, scopeLine: 1)`,
      `distinct !DILexicalBlock(scope: !5, file: ${file}, line: 1, column: 1)`,
      `!DILexicalBlockFile(scope: !5, file: ${file}, discriminator: 0)`,
    ];
    const [mark, inlining] = at % 2 === 0 ? ['', ''] : ['distinct ', ', inlinedAt: !7'];
    return {
      text: `@alloc_${at} = constant [9 x i8] c"@llvm.s${check.operation}.with.overflow !dbg ${place}", align 1\n`,
      code: `  ${printInstruction(check, isOld)}, !dbg ${place}\n  br i1 %1, label %panic, label %bb1, !dbg ${place}\n`,
      notes: `${place} = ${mark}!DILocation(line: ${check.line}, column: ${check.column}, scope: ${scope}${inlining})
${scope} = ${scopes[at % 3]}
${file} = !DIFile(filename: "${escapeForLlvm(check.file)}", directory: ".", checksumkind: CSK_MD5)
`,
    };
  });
  return (['text', 'code', 'notes'] as const)
    .map((key) => parts.map((part) => part[key]).join(''))
    .join('\n');
}

function printPanic({ file, line, column, operation }: Check) {
  return `thread 'main' (7) panicked at ./${file}:${line}:${column}:
attempt to ${operation === 'add' ? 'add' : 'multiply'} with overflow
stack backtrace:
   2: core::panicking::panic_const::panic_const_${operation}_overflow
             at /rustc/5980/library/core/src/panicking.rs:175:17
   3: main::f
             at ./${file}:${line}:${column}
`;
}

function openReader() {
  const folder = makeFolder();
  const built = { kind: 'built', program: { words: [join(folder, 'program')] } } as unknown as BuildResult;
  return (listing: string, failed: Check) => {
    writeFileSync(join(folder, 'main.ll'), listing);
    return isUnsignedWrap(printPanic(failed), async () => built);
  };
}

test('a wrap is unsigned if any such check at its place, in its own file, is unsigned', async () => {
  const read = openReader();
  // So few places make checks meet, as those of a generic function or of two files do.
  const small = fc.constantFrom(1, 11);
  const check = fc.record({
    folder: fc.constantFrom('', 'a/', 'aa/'),
    line: small,
    column: small,
    operation: fc.constantFrom('add', 'mul'),
    isSigned: fc.boolean(),
  });

  const drawn = fc.array(check, { minLength: 1, maxLength: 12, size: 'max' });
  const property = fc.asyncProperty(oddName, drawn, fc.boolean(), async (stem, all, isOld) => {
    const checks = all.map(({ folder, ...rest }) => ({ ...rest, file: `${folder}${stem}.rs` }));
    const failed = checks[0] as Check;
    const twins = checks.filter((other) =>
      (['file', 'line', 'column', 'operation'] as const).every((key) => other[key] === failed[key]),
    );
    expect(await read(printListing(checks, isOld), failed)).toBe(twins.some(({ isSigned }) => !isSigned));
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test.each(['add', 'mul'] as const)('a damaged listing never excuses a signed %s', async (operation) => {
  const read = openReader();
  const failed = { file: 'my 题.rs', line: 23, column: 45, operation, isSigned: true };
  const unsigned = { ...failed, isSigned: false };
  const whole = printListing([failed, { ...unsigned, line: 67 }, { ...unsigned, file: 'other.rs' }]);

  const property = fc.asyncProperty(damagedBesideNumbers(whole), async (listing) => {
    expect(await read(listing, failed)).toBe(false);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
