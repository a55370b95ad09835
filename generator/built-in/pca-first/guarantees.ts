import { type FirstComponent, findFirstComponent } from '../../../reference/pca-first.ts';
import { type PcaFirstInput, parsePcaFirst } from '../../../reference/pca-first-input.ts';
import {
  gapBelow,
  largestMagnitude,
  type Rows,
  SIGN_RULE_TOLERANCE,
} from '../../../reference/principal-axes.ts';
import { checkRounding, type PrintedValue } from '../margins.ts';
import { createValidator } from '../objection.ts';
import {
  checkGap,
  checkSign,
  covarianceError,
  PCA_ROUNDING,
  projectionError,
  SIGN_SAFETY_FACTOR,
} from '../pca-margins.ts';

export default createValidator((text, [group]) => {
  const input = parsePcaFirst(text);
  const answer = findFirstComponent(input);
  const error = componentError(input, answer);
  return (
    checkGap(answer.axes.eigenvalues, 0) ??
    (group === 'sign-ties'
      ? checkExactTie(input.train, answer.component, error)
      : checkSign('the component', answer.component, error)) ??
    checkRounding(printedValues(input, answer), PCA_ROUNDING)
  );
});

export function printedValues(input: PcaFirstInput, answer: FirstComponent): PrintedValue[] {
  const error = componentError(input, answer);
  const largestInput = Math.max(largestMagnitude(input.train), largestMagnitude(input.test));
  return [
    ...answer.component.map((value) => ({ name: 'An entry of the component', value, error })),
    { name: 'The ratio', value: answer.ratio, error },
    ...answer.proj.map((value, index) => ({
      name: 'A projection',
      value,
      error: projectionError(answer.centredTest[index] ?? [], error, largestInput),
    })),
  ];
}

function componentError({ train }: PcaFirstInput, { axes: { eigenvalues } }: FirstComponent): number {
  const topVariance = (eigenvalues[0] ?? 0) / train.length;
  return covarianceError(largestMagnitude(train), topVariance) / gapBelow(eigenvalues, 0);
}

/** Checks that a tie is exact. It is if swapping the two columns leaves the set of rows unchanged. */
function checkExactTie(train: Rows, component: readonly number[], error: number): string | undefined {
  const largest = Math.max(...component);
  const smallest = Math.min(...component);
  const left = component.indexOf(largest);
  const right = component.indexOf(smallest);

  const swapped = train.map((row) => row.with(left, row[right] ?? 0).with(right, row[left] ?? 0));
  const isSymmetric = train.map(String).sort().join(' ') === swapped.map(String).sort().join(' ');

  const isTie = smallest < 0 && Math.abs(largest + smallest) < SIGN_RULE_TOLERANCE;
  if (isSymmetric && isTie && SIGN_SAFETY_FACTOR * error < SIGN_RULE_TOLERANCE) return undefined;
  return 'In the group sign-ties, the largest entries of the component must tie exactly, with opposite signs.';
}
