// Centring first takes the bias out of the system, which is then solved by Cholesky's method.
import { readFileSync, writeFileSync } from 'node:fs';

const lines = readFileSync(0, 'utf8').trim().split('\n');
// A "?" becomes NaN.
const [[n, d, , lambda], ...rows] = lines.map((line) => line.trim().split(/\s+/).map(Number));
const examples = rows.slice(0, n);

const means = examples[0].map((_, j) => examples.reduce((sum, row) => sum + row[j], 0) / n);
const columns = means.map((mean, j) => examples.map((row) => row[j] - mean));
const dot = (a: number[], b: number[]): number => a.reduce((sum, x, i) => sum + x * b[i], 0);

// With y as a last column, the factor's last row is the result of the forward substitution.
const lower: number[][] = [];
for (let p = 0; p <= d; p++) {
  const row: number[] = [];
  for (let q = 0; q < p; q++) row.push((dot(columns[p], columns[q]) - dot(row, lower[q])) / lower[q][q]);
  if (p < d) row.push(Math.sqrt(dot(columns[p], columns[p]) + lambda - dot(row, row)));
  lower.push(row);
}
const w = lower[d];
for (let p = d - 1; p >= 0; p--) {
  for (let q = p + 1; q < d; q++) w[p] -= lower[q][p] * w[q];
  w[p] /= lower[p][p];
}

for (const query of rows.slice(n)) {
  const k = query.findIndex(Number.isNaN);
  const centred = query.map((x, j) => (j === k ? 0 : x - means[j]));
  const feature = means[k] + (centred[d] - dot(w, centred)) / w[k];
  writeFileSync(1, `${Math.abs(w[k]) < 1e-10 ? 'NA' : feature.toFixed(4)}\n`);
}
