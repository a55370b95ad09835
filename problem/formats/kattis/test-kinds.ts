export type TestKind = 'invalid-input' | 'invalid-answer' | 'invalid-output' | 'valid-output';

/** What the cases of each folder of data/ test. The plurals and `bad` are older names. */
export const TEST_KINDS: ReadonlyMap<string, TestKind> = new Map([
  ['invalid_input', 'invalid-input'],
  ['invalid_inputs', 'invalid-input'],
  ['bad', 'invalid-input'],
  ['invalid_answer', 'invalid-answer'],
  ['invalid_answers', 'invalid-answer'],
  ['invalid_output', 'invalid-output'],
  ['invalid_outputs', 'invalid-output'],
  ['valid_output', 'valid-output'],
  ['valid_outputs', 'valid-output'],
]);
