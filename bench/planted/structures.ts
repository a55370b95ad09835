import type { PlantedBug } from './bug.ts';

const ADJACENCY = `static int head[1001], next[4002], to[4002], weight[4002], arcs;
  static void arc(int u, int v, int w) { to[++arcs] = v; weight[arcs] = w; next[arcs] = head[u]; head[u] = arcs; }
  static void readEdges(int count, int weighted) {
    FOR(i, count) { int u = get(), v = get(), w = weighted ? get() : 1; arc(u, v, w); arc(v, u, w); }
  }
  #define ARCS(e, u) for (int e = head[u]; e; e = next[e])
`;

const FARTHEST = `${ADJACENCY}static ll farthest; static int farthestVertex;
  static void walk(int u, int parent, ll distance) {
    if (distance >= farthest) farthest = distance, farthestVertex = u;
    ARCS(e, u) if (to[e] != parent) walk(to[e], u, distance + weight[e]);
  }`;

export const TREE_BUGS: readonly PlantedBug[] = [
  {
    name: 'diameter measured from the root',
    description: 'n:1..1000; tree(n)',
    smallest: '3\n1 2\n1 3\n',
    globals: FARTHEST,
    main: 'readEdges(get() - 1, 0); walk(1, 0, 0); if (!BUG) walk(farthestVertex, 0, 0); put(farthest);',
  },
  {
    name: 'depth overflows an int',
    description: 'n:1..1000; tree(n) w:1..1e9',
    smallest: '4\n1 2 1000000000\n2 3 1000000000\n3 4 1000000000\n',
    globals: FARTHEST,
    main: 'readEdges(get() - 1, 1); walk(1, 0, 0); put(BUG ? (int)farthest : farthest);',
  },
  {
    name: 'independent set is a colour class',
    description: 'n:1..1000; tree(n)',
    smallest: '6\n1 2\n1 3\n1 4\n2 5\n2 6\n',
    globals: `${ADJACENCY}static int classes[2], chosen;
      static int choose(int u, int parent, int colour) {
        int isFree = 1;
        classes[colour]++;
        ARCS(e, u) if (to[e] != parent && choose(to[e], u, !colour)) isFree = 0;
        chosen += isFree;
        return isFree;
      }`,
    main: 'readEdges(get() - 1, 0); choose(1, 0, 0); put(BUG ? MAX(classes[0], classes[1]) : chosen);',
  },
];

export const GRAPH_BUGS: readonly PlantedBug[] = [
  {
    name: 'shortest path fixed at first sight',
    description: 'n:2..200 m:1..2000; graph(n,m) connected w:1..1000',
    smallest: '3 3\n1 3 3\n1 2 1\n2 3 1\n',
    globals: ADJACENCY,
    main: `int n = get(), distance[201], done[201] = {0};
      readEdges(get(), 1);
      FOR(v, n + 1) distance[v] = v == 1 ? 0 : 1e9;
      FOR(round, n) {
        int u = 0;
        FOR(v, n + 1) if (!done[v] && distance[v] < distance[u]) u = v;
        done[u] = 1;
        ARCS(e, u) if (!BUG || distance[to[e]] == 1e9) distance[to[e]] = MIN(distance[to[e]], distance[u] + weight[e]);
      }
      put(distance[n]);`,
  },
  {
    name: 'two-colouring sees one component',
    description: 'n:1..1000 m:0..2000; graph(n,m)',
    smallest: '4 3\n2 3\n3 4\n4 2\n',
    globals: `${ADJACENCY}static int colours[1001], isBipartite;
      static void paint(int u, int colour) {
        colours[u] = colour;
        ARCS(e, u) if (!colours[to[e]]) paint(to[e], -colour); else if (colours[to[e]] == colour) isBipartite = 0;
      }`,
    main: `int n = get(); readEdges(get(), 0); isBipartite = 1;
      FOR(v, BUG ? 1 : n) if (!colours[v + 1]) paint(v + 1, 1);
      put(isBipartite);`,
  },
  {
    name: 'union links a vertex, not its root',
    description: 'n:1..1000 m:0..2000; graph(n,m)',
    smallest: '3 2\n1 2\n1 3\n',
    globals: 'static int up[1001]; static int root(int v) { return up[v] ? root(up[v]) : v; }',
    main: `int n = get(), m = get(), components = 0;
      FOR(i, m) { int u = get(), v = get(); if (root(u) != root(v)) up[BUG ? u : root(u)] = root(v); }
      FOR(v, n) components += !up[v + 1];
      put(components);`,
  },
];

const QUERIES = 'n:1..1000 q:1..1000; a[n]:-1e9..1e9; q*(1 i:1..n x:-1e9..1e9 | 2 l:1..n r:l..n)';

function fenwickMain(lastUpdated: string, keepsValue: string): string {
  return `int n = get(), q = get(); ll a[1001], tree[1001] = {0};
    for (int i = 1; i <= n; i++) { a[i] = get(); for (int j = i; j <= n; j += j & -j) tree[j] += a[i]; }
    FOR(k, q) {
      int type = get(), i = get(); ll x = get(), sum = 0;
      if (type == 1) {
        for (int j = i; j <= ${lastUpdated}; j += j & -j) tree[j] += x - a[i];
        if (${keepsValue}) a[i] = x;
        continue;
      }
      for (int j = x; j; j -= j & -j) sum += tree[j];
      for (int j = i - 1; j; j -= j & -j) sum -= tree[j];
      put(sum);
    }`;
}

export const QUERY_BUGS: readonly PlantedBug[] = [
  {
    name: 'update stops before the last cell',
    description: QUERIES,
    smallest: '1 2\n0\n1 1 1\n2 1 1\n',
    main: fenwickMain('n - BUG', '1'),
  },
  {
    name: 'assignment forgets the new value',
    description: QUERIES,
    smallest: '1 3\n0\n1 1 1\n1 1 0\n2 1 1\n',
    main: fenwickMain('n', '!BUG'),
  },
];

export const MULTI_TEST_BUGS: readonly PlantedBug[] = [
  {
    name: 'marks left from the last test',
    description: 't:1..10000; t*(n:1..200000; a[n]:1..200000) sum(n)<=200000',
    smallest: '2\n1\n1\n1\n1\n',
    globals: 'static int seenIn[200001];',
    main: `for (int tests = get(), test = 1; test <= tests; test++) {
        int n = get(), distinct = 0;
        FOR(i, n) { int x = get(); distinct += BUG ? !seenIn[x] : seenIn[x] != test; seenIn[x] = test; }
        put(distinct);
      }`,
  },
  {
    name: 'empty list has no answer',
    description: 't:1..100; t*(n:0..1000; a[n]:-1e9..1e9) sum(n)<=10000',
    smallest: '1\n0\n\n',
    main: `for (int tests = get(); tests--;) {
        int n = get(); ll low = 2e9, high = -2e9;
        FOR(i, n) { ll x = get(); low = MIN(low, x); high = MAX(high, x); }
        put(n == 0 && !BUG ? 0 : high - low);
      }`,
  },
  {
    name: 'early answer leaves input unread',
    description: 't:1..100; t*(n:1..1000; a[n]:0..1e9) sum(n)<=10000',
    smallest: '2\n2\n0 0\n1\n0\n',
    main: `for (int tests = get(); tests--;) {
        int n = get(), hasZero = 0;
        for (int i = 0; i < MIN(n, 1000) && !(BUG && hasZero); i++) hasZero |= get() == 0;
        put(hasZero);
      }`,
  },
];
