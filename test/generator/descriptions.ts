/** Every form of the input description. A committed hash covers their inputs, so add none here. */
export const DESCRIPTIONS = [
  'n:1..30 k:1..n; a[n]:-1e9..1e9',
  'n:0..9; a[n]:-2^63..2^63-1 sorted; b[n]:1..9 distinct; c[n]:2^60..2^60+9 distinct sorted',
  'x:0.00..99.99 y:-x..x; a[1..5]:-0.5..0.5',
  `n:0..9; s[n]:'a-z'; t[0..4]:"01" c:'-+*题'`,
  'n:1..9; p[n]:permutation; a[n-1]:1..n; b[2*n]:0..1',
  "n:1..6 m:1..20/n; n*(a[m]:0..9); n*(s[m]:'.#')",
  'n:1..9 q:0..20; q*(1 i:1..n | 2 l:1..n r:l+1..n | 2 l:1..n | ASK)',
  'n:1..20; tree(n) w:1..9; c[n]:0..1',
  'n:1..9 m:0..50; graph(n,m) connected w:1..9',
  'n:1..1e9 m:0..9; graph(n,m)',
  't:1..50; t*(n:1..1000; a[n]:1..9) sum(n)<=200',
  't:1..9\nt*(\n  n:1..9 m:2..n\n  n*(a[m]:0..1)\n)\nsum(n*m)<=40 sum(n)<=15',
  'q:1..9; q*(1 k:1..5 a[k]:1..9 | 2) sum(k)<=6',
  'n:1..2e5; a[n]:1..5 distinct',
];
