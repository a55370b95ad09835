// Jacobi rotations of the centred columns until they are orthogonal, which is a singular value decomposition.
// judgekit-groups: sign-ties
import { readFileSync, writeFileSync } from 'node:fs';

const { train, test }: { train: number[][]; test: number[][] } = JSON.parse(readFileSync(0, 'utf8'));

const dot = (a: number[], b: number[]): number => a.reduce((sum, x, i) => sum + x * b[i], 0);
const mean = train[0].map((_, j) => train.reduce((sum, row) => sum + row[j], 0) / train.length);
const columns = mean.map((centre, j) => train.map((row) => row[j] - centre));
const axes = mean.map((_, j) => mean.map((_, i) => Number(i === j)));
const total = columns.reduce((sum, column) => sum + dot(column, column), 0);

for (let sweep = 0, isDone = false; sweep < 60 && !isDone; sweep++) {
  isDone = true;
  for (let q = 1; q < mean.length; q++) {
    for (let p = 0; p < q; p++) {
      const overlap = dot(columns[p], columns[q]);
      if (Math.abs(overlap) <= 1e-17 * total) continue;
      isDone = false;
      const angle =
        Math.atan((2 * overlap) / (dot(columns[p], columns[p]) - dot(columns[q], columns[q]))) / 2;
      for (const vectors of [columns, axes]) {
        const [a, b] = [vectors[p], vectors[q]];
        vectors[p] = a.map((x, i) => Math.cos(angle) * x + Math.sin(angle) * b[i]);
        vectors[q] = a.map((x, i) => Math.cos(angle) * b[i] - Math.sin(angle) * x);
      }
    }
  }
}

const energies = columns.map((column) => dot(column, column));
const top = Math.max(...energies);
const axis = axes[energies.indexOf(top)];
const largest = Math.max(...axis.map(Math.abs));
const sign = Math.sign(axis.find((x) => Math.abs(x) >= largest - 1e-9) ?? 1);
const v = axis.map((x) => sign * x);
const proj = test.map((row) => row.reduce((sum, x, j) => sum + (x - mean[j]) * v[j], 0));

const show = (values: number[]): string => values.map((x) => x.toFixed(6)).join(',');
writeFileSync(1, `{"component":[${show(v)}],"ratio":${show([top / total])},"proj":[${show(proj)}]}\n`);
