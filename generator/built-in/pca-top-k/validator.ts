import { parsePcaTopK } from '../../../reference/pca-top-k.ts';
import { checkRange, checkTable, createValidator } from '../objection.ts';

export default createValidator((text) => {
  const { rows, k } = parsePcaTopK(text);
  const columns = rows[0]?.length ?? 0;
  if (text.includes('.')) return 'Every value must be an integer, written without a point.';
  return (
    checkRange('n', rows.length, 2, 20) ??
    checkRange('d', columns, 2, 10) ??
    checkRange('k', k, 1, Math.min(rows.length - 1, columns)) ??
    checkTable(rows, 100)
  );
});
