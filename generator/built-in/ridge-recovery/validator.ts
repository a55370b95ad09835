import { parseRidge } from '../../../reference/ridge-recovery-input.ts';
import { rangeObjection, tableObjection, validatorOf } from '../objection.ts';

export default validatorOf((text) => {
  const { training, queries, featureCount, penalty, scale } = parseRidge(text);
  if (scale > 100n) return 'No number may have more than two decimals.';
  const unscaled = (value: bigint): number => Number(value) / Number(scale);
  const rows = [...training, ...queries.map(({ row }) => row)].map((row) => row.map(unscaled));
  return (
    rangeObjection('n', training.length, 2, 30) ??
    rangeObjection('d', featureCount, 1, 6) ??
    rangeObjection('m', queries.length, 1, 10) ??
    rangeObjection('λ', unscaled(penalty), 0, 10) ??
    tableObjection(rows, 100)
  );
});
