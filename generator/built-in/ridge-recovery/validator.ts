import { parseRidge } from '../../../reference/ridge-recovery-input.ts';
import { checkRange, checkTable, createValidator } from '../objection.ts';

export default createValidator((text) => {
  const { training, queries, featureCount, penalty, scale } = parseRidge(text);
  if (scale > 100n) return 'No number may have more than two decimals.';
  const unscaled = (value: bigint): number => Number(value) / Number(scale);
  const rows = [...training, ...queries.map(({ row }) => row)].map((row) => row.map(unscaled));
  return (
    checkRange('n', training.length, 2, 30) ??
    checkRange('d', featureCount, 1, 6) ??
    checkRange('m', queries.length, 1, 10) ??
    checkRange('λ', unscaled(penalty), 0, 10) ??
    checkTable(rows, 100)
  );
});
