import { parsePcaTopK } from '../../../reference/pca-top-k.ts';
import { rangeObjection, tableObjection, validatorOf } from '../objection.ts';

export default validatorOf((text) => {
  const { rows, k } = parsePcaTopK(text);
  const columns = rows[0]?.length ?? 0;
  if (text.includes('.')) return 'Every value must be an integer, written without a point.';
  return (
    rangeObjection('n', rows.length, 2, 20) ??
    rangeObjection('d', columns, 2, 10) ??
    rangeObjection('k', k, 1, Math.min(rows.length - 1, columns)) ??
    tableObjection(rows, 100)
  );
});
