// Jacobi rotations of the covariance, always on its largest entry off the diagonal.
import { readFileSync, writeFileSync } from 'node:fs';

const [n, d, k, ...values] = readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);

const range = (length: number): number[] => Array.from({ length }, (_, index) => index);
const sum = (terms: number[]): number => terms.reduce((total, term) => total + term, 0);

const means = range(d).map((j) => sum(range(n).map((i) => values[i * d + j])) / n);
const z = range(n).map((i) => means.map((mean, j) => values[i * d + j] - mean));
const c = range(d).map((p) => range(d).map((q) => sum(z.map((row) => row[p] * row[q])) / (n - 1)));
const vectors = range(d).map((p) => range(d).map((q) => Number(p === q)));
const trace = sum(c.map((row, j) => row[j]));

for (;;) {
  let [p, q] = [0, 1];
  for (let i = 0; i < d; i++) {
    for (let j = i + 1; j < d; j++) if (Math.abs(c[i][j]) > Math.abs(c[p][q])) [p, q] = [i, j];
  }
  if (!(Math.abs(c[p][q]) > 1e-18 * trace)) break;
  const angle = Math.atan((2 * c[p][q]) / (c[p][p] - c[q][q])) / 2;
  const turn = (x: number, y: number): [number, number] => [
    Math.cos(angle) * x + Math.sin(angle) * y,
    Math.cos(angle) * y - Math.sin(angle) * x,
  ];
  for (const row of [...c, ...vectors]) [row[p], row[q]] = turn(row[p], row[q]);
  for (let j = 0; j < d; j++) [c[p][j], c[q][j]] = turn(c[p][j], c[q][j]);
  c[p][q] = 0;
  c[q][p] = 0;
}

const order = range(d)
  .sort((p, q) => c[q][q] - c[p][p])
  .slice(0, k);
const eigenvalues = order.map((j) => c[j][j]);
const components = order.map((j) => {
  const v = vectors.map((row) => row[j]);
  const leader = v.find((x) => Math.abs(x) >= Math.max(...v.map(Math.abs)) - 1e-9) ?? 1;
  return v.map((x) => x * Math.sign(leader));
});
const projections = z.map((row) => components.map((v) => sum(v.map((x, j) => x * row[j]))));

const lines = [eigenvalues, eigenvalues.map((value) => value / trace), ...components, ...projections];
writeFileSync(1, lines.map((line) => `${line.map((value) => value.toFixed(6)).join(' ')}\n`).join(''));
