/**
 * A program that is right on small inputs, with one fault that only a large input shows. A language model wrote each
 * one without having seen the search. Do not ease a description or a limit to agree with the search.
 */
export interface LargeFault {
  readonly name: string;
  readonly file: string;
  /** A crash includes undefined behaviour, and passing the memory limit of 256 MB. */
  readonly kind: 'crash' | 'slow';
  readonly description: string;
  readonly timeLimitSeconds: 1 | 2;
  /** A valid input that shows the fault, in words. */
  readonly shownBy: string;
  readonly source: string;
}

export const CPP_HEADER = '#include <bits/stdc++.h>\nusing namespace std;';
