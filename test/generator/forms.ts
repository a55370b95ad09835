/** Descriptions that use the rules and forms which version 0.1.0 refuses. */
export const FORMS = [
  'n:1..9 m:0..99; digraph(n,m)',
  'n:1..9 m:0..99; digraph(0..n-1,m) connected w:1..9',
  'n:0..9 m:0..99; dag(n,m) w:1..9',
  'n:1..20 m:0..99; a[n]:1..9; dag(0..n-1,m) connected',
  'n:0..9 m:0..20; multigraph(n,m); multigraph(0..n,m) connected',
  'n:1..80; tree(0..n-1); parents(0..n-1); p[n]:permutation(0..n-1)',
];
