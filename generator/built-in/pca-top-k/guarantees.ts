import { type PcaTopKInput, parsePcaTopK, type Reduction, reduce } from '../../../reference/pca-top-k.ts';
import { gapBelow, largestMagnitude } from '../../../reference/principal-axes.ts';
import { checkRounding, type PrintedValue } from '../margins.ts';
import { createValidator } from '../objection.ts';
import { checkGap, checkSign, covarianceError, PCA_ROUNDING, projectionError } from '../pca-margins.ts';

export default createValidator((text) => {
  const input = parsePcaTopK(text);
  const answer = reduce(input);
  const { eigenvalues, directions } = answer.axes;
  const errors = directionErrors(input, answer);

  const objections = [
    ...directions.map((_, rank) => checkGap(eigenvalues, rank)),
    ...directions.map((direction, rank) =>
      checkSign(`eigenvector ${rank + 1}`, direction, errors[rank] ?? 0),
    ),
  ];
  return objections.find(Boolean) ?? checkRounding(printedValues(input, answer), PCA_ROUNDING);
});

export function printedValues(input: PcaTopKInput, answer: Reduction): PrintedValue[] {
  const { variances, ratios, axes, projections, centred } = answer;
  const largestInput = largestMagnitude(input.rows);
  const errors = directionErrors(input, answer);
  const ratioError = covarianceError(largestInput, variances[0] ?? 0);

  return [
    ...variances.map((value) => ({ name: 'An eigenvalue', value, error: ratioError * (variances[0] ?? 0) })),
    ...ratios.map((value) => ({ name: 'A ratio', value, error: ratioError })),
    ...axes.directions.flatMap((direction, rank) =>
      direction.map((value) => ({ name: 'An entry of an eigenvector', value, error: errors[rank] ?? 0 })),
    ),
    ...projections.flatMap((row, index) =>
      row.map((value, rank) => ({
        name: 'A projection',
        value,
        error: projectionError(centred[index] ?? [], errors[rank] ?? 0, largestInput),
      })),
    ),
  ];
}

/** The error of each eigenvector, which grows as its eigenvalue gets closer to a neighbouring one. */
function directionErrors({ rows }: PcaTopKInput, { variances, axes: { eigenvalues } }: Reduction): number[] {
  const error = covarianceError(largestMagnitude(rows), variances[0] ?? 0);
  return variances.map(
    (_, rank) => error / Math.min(gapBelow(eigenvalues, rank), gapBelow(eigenvalues, Math.max(0, rank - 1))),
  );
}
