import type { Comparison } from '../model/comparison.ts';
import { UserError } from '../model/error.ts';

export function validateComparison(comparison: Comparison): void {
  if (comparison.rules !== 'judgekit') return;
  const { absolute = '0', relative = '0' } = comparison.tolerance ?? {};
  for (const bound of [absolute, relative]) {
    if (!/^\+?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(bound))
      throw new UserError(`The tolerance "${bound}" is not a number of at least 0.`, 'Write it like 1e-6.');
  }
  if (Number(relative) >= 1)
    throw new UserError(`The relative tolerance ${relative} is not below 1.`, 'Did you mean 1e-6?');
}
