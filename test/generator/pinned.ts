/** Descriptions, each with a hash of what version 0.1.0 generates from the seeds below `seedCount`. */
export const PINNED: { text: string; narrowing?: Record<string, string>; seedCount: number; hash: string }[] =
  [
    {
      text: 'n:0..9; a[n]:-1e9..1e9; b[n]:0..2^32-1; c[n]:0..2^32; d[n]:-2^31..2^31-1; e[n]:0..1; f[n]:5',
      seedCount: 200,
      hash: '117be5ded9cea03d',
    },
    {
      text: 'n:0..9; a[n]:-2^52+1..2^52-1; b[n]:0..2^52; c[n]:-1e18..1e18; d[n]:0..1e12; e[n]:-1e38..1e38',
      seedCount: 200,
      hash: 'bcb5494461a562ea',
    },
    {
      text: 'a:0..2^31 b:1..3e9 c:-1e15..1e15 d:1..1e18 e:d..1e18 f:-3..-1 g:0',
      seedCount: 200,
      hash: '6ac1587e48a2222f',
    },
    {
      text: 'n:0..12; a[n]:-5..6 distinct; b[n]:-9..9 sorted; c[n]:1..n distinct sorted; d[n]:-1e15..1e15 sorted',
      seedCount: 200,
      hash: '7166448fec0a34b0',
    },
    {
      text: 'n:0..9; a[n]:2^52-5..2^52+5 distinct; b[n]:-1e18..1e18 distinct sorted; c[n]:2^52-10..2^52-1 distinct',
      seedCount: 200,
      hash: 'abc730dc2109bf02',
    },
    {
      text: 'x:-1.000..1.000 y:x..2; a[0..4]:-0.05..0.05 sorted; b[3]:0.0..1e17; c[2]:-1e-18..1e-18; d[3]:0.0..0.2 distinct',
      seedCount: 200,
      hash: 'efc56cbae52397a1',
    },
    {
      text: "n:0..2; a[n]:1..9 s[n]:'ab' p[n]:permutation END b[n]:1..9; c[n]:1..9; t[n]:'x'",
      seedCount: 200,
      hash: '2eae2330c43b147e',
    },
    {
      text: "s[0..5]:'a b' c:'é题😀' t[0..6]:'a-cя😀'; ':' 题 007",
      seedCount: 200,
      hash: 'b511e138d42eb672',
    },
    { text: 'n:1..12; parents(n); k:0..1 parents(n) x:1..9', seedCount: 200, hash: 'dae47718e45adac9' },
    { text: "n:1..9; tree(n) w:-9..9 s[0..2]:'ab' a[0..2]:1..n", seedCount: 200, hash: '82ab05fe010adf5b' },
    { text: 'n:0..8 m:0..28; graph(n,m)', seedCount: 200, hash: 'ab5ea38b7b7b43de' },
    { text: 'n:1..8 m:0..28; graph(n,m) connected l:1..9 r:l..9', seedCount: 200, hash: '681b6be32903dcbb' },
    { text: 'n:2^26-2..2^26+2 m:0..9; graph(n,m)', seedCount: 200, hash: 'a1d39e660ccc7710' },
    { text: 'n:1e9..1e15 m:0..9; graph(n,m) w:0.0..1.0', seedCount: 200, hash: '9e0684da4f276c21' },
    {
      text: 'n:1..9 q:0..30; q*(1 i:1..n x:-1e18..1e18 | 2 l:1..n r:l+1..n | 3 u:1..n v:1..u-1 w:v..u | ASK)',
      seedCount: 200,
      hash: 'e3dcc2f30e8e629d',
    },
    {
      text: 'q:1..20; q*(a:1..50 b:a..a*a c:b/a..min(b,100) d:-c..max(a,c)^2)',
      seedCount: 200,
      hash: 'a83ca75a433531e1',
    },
    {
      text: 'q:1..20; q*(a:-9..9 b:a..5 c:2*b..7 k:0..c x[k]:a..b distinct)',
      seedCount: 200,
      hash: '563235a40fbf5895',
    },
    { text: "t:1..9; t*(s[1..30]:'a-z') sum(|s|)<=40", seedCount: 200, hash: '87c99aa3ee468479' },
    {
      text: 't:1..9; t*(n:1..30; tree(n); q:0..5; q*(k:1..n a[k]:1..n distinct)) sum(n)<=50 sum(k)<=30',
      seedCount: 200,
      hash: '8e4c216ffb73406d',
    },
    { text: 't:0..3; t*(n:0..3; n*(m:0..2; m*(a[m]:0..1)))', seedCount: 200, hash: '4e8104256f6c3d44' },
    {
      text: 'n:1..2e5 k:1..n; a[n]:-1e9..1e9',
      narrowing: { n: '1..8', a: '0..1' },
      seedCount: 200,
      hash: '0b81862b864fe51a',
    },
    {
      text: "t:1..1e4; t*(s[1..2e5]:'a-z') sum(|s|)<=2e5",
      narrowing: { t: '1..3', s: '2..9' },
      seedCount: 200,
      hash: 'bde55b3bb48cb561',
    },
    {
      text: "n:1..1e5; s[n]:'a-z'; tree(n) w:1..1e9",
      narrowing: { n: '5..9', s: "'ab'", w: '1..n' },
      seedCount: 200,
      hash: 'dd4c3b40d715f719',
    },
    {
      text: 'n:50000; a[n]:-1e9..1e9; b[n]:1..1e18; c[n]:0..1e12 sorted; d[n]:0.00..99.99',
      seedCount: 2,
      hash: '214d7afbfa258e88',
    },
    {
      text: 'n:30000; a[n]:1..n distinct; b[n]:1..1e9 distinct sorted; p[n]:permutation',
      seedCount: 2,
      hash: '74ff67559755e1a7',
    },
    { text: "n:50000; s[n]:'a-z'; t[n]:'01题'; 100*(r[100]:'.#')", seedCount: 2, hash: 'fd44545908d5cc2a' },
    { text: 'n:50000; tree(n); parents(n)', seedCount: 2, hash: '59f5a474a22c92a8' },
    {
      text: 'n:20000 m:50000; graph(n,m) connected w:1..1e9; graph(n,m)',
      seedCount: 2,
      hash: '1b318d60777617f3',
    },
    { text: 'n:300 m:40000; graph(n,m); graph(n,m) connected', seedCount: 2, hash: '8e2488b788768bb4' },
    {
      text: 'n:1e5 q:10000; q*(1 i:1..n x:0..1e9 | 2 l:1..n r:l..n)',
      seedCount: 2,
      hash: '5fe7dcaa3564abf0',
    },
    { text: 't:1000; t*(n:1..5e4; a[n]:1..n; tree(n)) sum(n)<=5e4', seedCount: 2, hash: 'ac9f6fc357952808' },
    {
      text: 'n:1..2e5; a[n]:1..1e9; tree(n)',
      narrowing: { n: '2e4..3e4', a: '1..2' },
      seedCount: 2,
      hash: 'd1f0a798056141ae',
    },
  ];
