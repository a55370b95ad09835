const VERIFY_CHECKS = [
  'sample-mismatch',
  'invalid-input',
  'unstable-generator',
  'stale-data',
  'solution-verdict',
  'subtask-score',
  'ambiguous-answer',
  'lenient-checker',
  'broken-program',
  'nothing-checked',
  'duplicate-case',
  'bound-not-reached',
  'time-margin',
  'weak-tests',
] as const;

export type VerifyCheck = (typeof VERIFY_CHECKS)[number];

/** The other two say that something was not checked, so hiding them would let that pass. */
export const IGNORABLE_CHECKS: readonly VerifyCheck[] = VERIFY_CHECKS.filter(
  (check) => check !== 'broken-program' && check !== 'nothing-checked',
);
