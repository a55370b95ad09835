import { type FirstComponent, firstComponent } from '../../../reference/pca-first.ts';
import { type PcaFirstInput, parsePcaFirst } from '../../../reference/pca-first-input.ts';
import {
  gapBelow,
  largestMagnitude,
  type Rows,
  SIGN_RULE_TOLERANCE,
} from '../../../reference/principal-axes.ts';
import { type PrintedValue, roundingObjection } from '../margins.ts';
import { validatorOf } from '../objection.ts';
import {
  covarianceError,
  gapObjection,
  PCA_ROUNDING,
  projectionError,
  SIGN_SAFETY_FACTOR,
  signObjection,
} from '../pca-margins.ts';

export default validatorOf((text, [group]) => {
  const input = parsePcaFirst(text);
  const answer = firstComponent(input);
  const error = componentError(input, answer);
  return (
    gapObjection(answer.axes.eigenvalues, 0) ??
    (group === 'sign-ties'
      ? exactTieObjection(input.train, answer.component, error)
      : signObjection('the component', answer.component, error)) ??
    roundingObjection(printedValues(input, answer), PCA_ROUNDING)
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

/** Where swapping two columns leaves the data as it was, their entries have exactly the same magnitude. */
function exactTieObjection(train: Rows, component: readonly number[], error: number): string | undefined {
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
