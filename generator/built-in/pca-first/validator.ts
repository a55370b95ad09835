import { parsePcaFirst } from '../../../reference/pca-first-input.ts';
import { checkRange, createValidator } from '../objection.ts';

export default createValidator((text) => {
  const input = parsePcaFirst(text);
  if (text.trim().includes('\n')) return 'The input must be one line.';
  if (Object.keys(input).join() !== 'train,test')
    return 'The keys must be "train" and then "test", and no others.';
  return (
    checkRange('n, the number of training rows,', input.train.length, 2, 19) ??
    checkRange('d, the number of columns,', input.train[0]?.length ?? 0, 2, 9) ??
    checkRange('m, the number of test rows,', input.test.length, 2, 19)
  );
});
