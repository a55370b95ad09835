import type { CheckResult, Comparison } from '../model/comparison.ts';
import type { Content } from '../model/content.ts';
import { acceptsIdentical, decide, LONG_BYTES, selectTexts } from './engine/decide.ts';
import type { GapRule, Rules } from './engine/rules.ts';
import { closeSource, hasCrLines, openSource, type Source, spool } from './engine/source.ts';
import { runSteps, type Steps } from './engine/steps.ts';
import { explain } from './explanation/explain.ts';
import { dropLoneCrs, hasLf, hasLoneCr } from './lone-cr.ts';
import { resolveRules } from './rules.ts';

export type Comparand =
  Content | { readonly kind: 'stream'; readonly stream: AsyncIterable<Uint8Array>; readonly name: string };

const ACCEPTED: CheckResult = { kind: 'accepted' };
/** The rules under which lines count, but not how they end. */
const LINE_RULES: readonly GapRule[] = [
  'trimmed-keeping-blank-lines',
  'trimmed',
  'line-count',
  'untrimmed',
  'any-line-ending',
];
/** Comparing more than this without a pause would hold up the event loop. */
const AT_ONCE_BYTES = 4 * 1024 * 1024;

/** Decides an output against its answer, and explains a failure. Memory does not grow with either. */
export type PreparedComparison = (answer: Comparand, output: Comparand) => Promise<CheckResult>;

/** Works out the rules once, for a caller with many cases. Throws a `UserError` for invalid settings. */
export function prepareComparison(comparison: Comparison): PreparedComparison {
  const rules = resolveRules(comparison);
  return (answer, output) => compareByRules(answer, output, rules);
}

/** Compares a single output with its answer. */
export async function compare(
  answer: Comparand,
  output: Comparand,
  comparison: Comparison,
): Promise<CheckResult> {
  return prepareComparison(comparison)(answer, output);
}

async function compareByRules(expected: Comparand, actual: Comparand, rules: Rules): Promise<CheckResult> {
  // An answer whose lines all end in CR keeps them, for `check` to read as line ends.
  const answer = await open(
    expected,
    rules.dropsLoneCr === true && expected.kind !== 'stream' && hasLf(expected),
  );
  try {
    const output = await open(actual, rules.dropsLoneCr === true);
    try {
      return isPlainlyAccepted(answer, output, rules)
        ? ACCEPTED
        : await runSteps(check(answer, output, rules));
    } finally {
      closeSource(output);
    }
  } finally {
    closeSource(answer);
  }
}

function open(comparand: Comparand, dropsLoneCr: boolean): Source | Promise<Source> {
  if (comparand.kind === 'stream') return spool(comparand.stream, comparand.name);
  return dropsLoneCr && hasLoneCr(comparand)
    ? spool(dropLoneCrs(comparand), 'The text')
    : openSource(comparand);
}

/** The fast path for the most common case: a small output with exactly the answer's bytes. */
function isPlainlyAccepted(answer: Source, output: Source, rules: Rules): boolean {
  if (answer.kind !== 'bytes' || output.kind !== 'bytes' || answer.sizeBytes > AT_ONCE_BYTES) return false;
  return Buffer.compare(answer.bytes, output.bytes) === 0 && acceptsIdentical(answer, rules);
}

/**
 * Compares two open sources, and explains a failure. `longBytes` limits memory and never changes the result.
 */
export function* check(
  answer: Source,
  output: Source,
  rules: Rules,
  longBytes = LONG_BYTES,
): Steps<CheckResult> {
  const texts = selectTexts(answer, output, rules);
  const findings = yield* decide(texts, rules, longBytes);
  if (findings.kind === 'equal') return ACCEPTED;

  // How the answer was saved is looked at only now, so that a case that passes pays nothing for it.
  if (LINE_RULES.includes(rules.gaps) && (yield* hasCrLines(answer)))
    return yield* check(
      { kind: 'cr-as-lf', sizeBytes: answer.sizeBytes, original: answer },
      output,
      rules,
      longBytes,
    );
  return yield* explain(findings, texts, rules);
}
