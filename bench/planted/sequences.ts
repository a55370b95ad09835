import type { PlantedBug } from './bug.ts';

export const ARRAY_BUGS: readonly PlantedBug[] = [
  {
    name: 'sum overflows an int',
    description: 'n:1..200000; a[n]:1..1e9',
    smallest: '3\n1000000000 1000000000 1000000000\n',
    main: 'int n = get(); ll sum = 0; FOR(i, n) sum += get(); put(BUG ? (int)sum : sum);',
  },
  {
    name: 'best subarray may be empty',
    description: 'n:1..200000; a[n]:-1e9..1e9',
    smallest: '1\n-1\n',
    main: `int n = get(); ll best = BUG ? 0 : -1e18, run = 0;
      FOR(i, n) { ll x = get(); run = MAX(run, 0) + x; best = MAX(best, run); }
      put(best);`,
  },
  {
    name: 'runner-up ties with the winner',
    description: 'n:2..1000; a[n]:1..1e9',
    smallest: '2\n1 1\n',
    main: `int n = get(); ll first = 0, second = 0;
      FOR(i, n) {
        ll x = get();
        if (x > first) second = first, first = x;
        else if (x > second && (BUG || x < first)) second = x;
      }
      put(second);`,
  },
  {
    name: 'increasing subsequence takes equals',
    description: 'n:1..1000; a[n]:-1e9..1e9',
    smallest: '2\n0 0\n',
    main: `int n = get(), length = 0; ll tails[1001];
      FOR(i, n) {
        ll x = get(); int at = 0;
        while (at < length && (BUG ? tails[at] <= x : tails[at] < x)) at++;
        tails[at] = x; length = MAX(length, at + 1);
      }
      put(length);`,
  },
  {
    name: 'buffer is one short',
    description: 'n:1..1000; a[n]:1..1e6',
    smallest: `1000\n${'1 '.repeat(999)}1\n`,
    main: `int n = get(), room = BUG ? 1000 : 1001; ll sums[1001] = {0};
      for (int i = 1; i <= n && i < room; i++) sums[i] = sums[i - 1] + get();
      put(sums[n]);`,
  },
  {
    name: 'binary search skips the last candidate',
    description: 'n:1..1000 x:1..1e9; a[n]:1..1e9 distinct sorted',
    smallest: '1 1\n1\n',
    main: `int n = get(), low = 0, high = n - 1, found = -1; ll x = get(), a[1000];
      FOR(i, n) a[i] = get();
      while (found < 0 && (BUG ? low < high : low <= high)) {
        int middle = (low + high) / 2;
        if (a[middle] == x) found = middle; else if (a[middle] < x) low = middle + 1; else high = middle - 1;
      }
      put(found);`,
  },
  {
    name: 'last window is left out',
    description: 'n:1..1000 k:1..n; a[n]:-1e6..1e6',
    smallest: '2 1\n0 1\n',
    main: `int n = get(), k = get(); ll sums[1001] = {0};
      FOR(i, n) sums[i + 1] = sums[i] + get();
      ll best = sums[k];
      for (int end = k; end <= n - BUG; end++) best = MAX(best, sums[end] - sums[end - k]);
      put(best);`,
  },
  {
    name: 'square root in a double',
    description: 'x:1..1e18',
    smallest: '999999999999999999\n',
    main: 'll x = get(), root = sqrt((double)x); while (!BUG && root * root > x) root--; put(root);',
  },
  {
    name: 'greedy change',
    description: 'n:1..10 x:1..1000; c[n]:2..100 distinct sorted',
    smallest: '2 6\n3 4\n',
    main: `int n = get(), x = get(), c[10], fewest[1001] = {0}, greedy = 0;
      FOR(i, n) c[i] = get();
      for (int v = 1; v <= x; v++) {
        fewest[v] = v;
        FOR(i, n) if (c[i] <= v) fewest[v] = MIN(fewest[v], fewest[v - c[i]] + 1);
      }
      int left = x;
      for (int i = n - 1; i >= 0; i--) greedy += left / c[i], left %= c[i];
      put(BUG ? greedy + left : fewest[x]);`,
  },
  {
    name: 'swaps to sort assume cycles of two',
    description: 'n:1..1000; p[n]:permutation',
    smallest: '4\n2 3 4 1\n',
    main: `int n = get(), p[1000], misplaced = 0, swaps = 0;
      FOR(i, n) p[i] = get() - 1, misplaced += p[i] != i;
      FOR(i, n) while (p[i] != i) { int to = p[i]; p[i] = p[to]; p[to] = to; swaps++; }
      put(BUG ? (misplaced + 1) / 2 : swaps);`,
  },
  {
    name: 'nested interval shortens the union',
    description: 'n:1..1000; n*(l:1..1e9 r:l..1e9)',
    smallest: '2\n1 3\n2 2\n',
    globals: 'static int order(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }',
    main: `int n = get(), spans[1000][2], end = 0;
      FOR(i, n) spans[i][0] = get(), spans[i][1] = get();
      qsort(spans, n, sizeof spans[0], order);
      ll covered = 0;
      FOR(i, n) {
        if (spans[i][0] > end) covered -= spans[i][0] - 1 - end;
        int next = BUG ? spans[i][1] : MAX(end, spans[i][1]);
        covered += next - end; end = next;
      }
      put(covered);`,
  },
];

export const STRING_BUGS: readonly PlantedBug[] = [
  {
    name: 'search never steps back',
    description: "s[1..1000]:'a-z'; t[1..10]:'a-z'",
    smallest: 'aab\nab\n',
    main: `char s[1001], t[11]; int matched = 0;
      if (scanf("%s %s", s, t) != 2) return 1;
      for (int i = 0; s[i] && t[matched]; i++) matched = s[i] == t[matched] ? matched + 1 : 0;
      put(BUG ? !t[matched] : strstr(s, t) != NULL);`,
  },
  {
    name: 'palindromes of odd length only',
    description: "n:1..1000; s[n]:'a-z'",
    smallest: '2\naa\n',
    main: `int n = get(), best = 0; char s[1001];
      if (scanf("%s", s) != 1) return 1;
      FOR(centre, n) FOR(even, 2 - BUG) {
        for (int l = centre, r = centre + even; l >= 0 && r < n && s[l] == s[r]; l--, r++) best = MAX(best, r - l + 1);
      }
      put(best);`,
  },
  {
    name: 'brackets of two kinds counted apart',
    description: "s[1..1000]:'()[]'",
    smallest: '([)]\n',
    main: `char s[1001], stack[1001]; int top = 0, round = 0, square = 0, counted = 1, stacked = 1;
      if (scanf("%s", s) != 1) return 1;
      for (char *c = s; *c; c++) {
        round += (*c == '(') - (*c == ')'); square += (*c == '[') - (*c == ']');
        if (round < 0 || square < 0) counted = 0;
        if (*c == '(' || *c == '[') stack[top++] = *c == '(' ? ')' : ']';
        else if (top == 0 || stack[--top] != *c) stacked = 0;
      }
      put(BUG ? counted && !round && !square : stacked && !top);`,
  },
  {
    name: 'run length is one digit',
    description: "s[1..100000]:'a-z'",
    smallest: 'aaaaaaaaaa\n',
    globals: 'static char s[100001];',
    main: `if (scanf("%s", s) != 1) return 1;
      for (int start = 0, end = 0; s[start]; start = end) {
        while (s[end] == s[start]) end++;
        printf("%c%d", s[start], BUG ? (end - start) % 10 : end - start);
      }
      puts("");`,
  },
];

export const MATRIX_BUGS: readonly PlantedBug[] = [
  {
    name: 'rows and columns swapped in an index',
    description: 'n:1..50 m:1..50; n*(a[m]:-100..100)',
    smallest: '2 1\n0\n1\n',
    main: `int n = get(), m = get(), a[2500] = {0};
      FOR(i, n * m) a[i] = get();
      FOR(j, m) { ll sum = 0; FOR(i, n) sum += a[i * (BUG ? n : m) + j]; put(sum); }`,
  },
  {
    name: 'flood fill never goes up',
    description: "n:1..50 m:1..50; n*(s[m]:'.#')",
    smallest: '2 3\n.#.\n...\n',
    globals: `static char grid[52][53];
      static void flood(int i, int j) {
        if (grid[i][j] != '.') return;
        grid[i][j] = '#';
        flood(i + 1, j); flood(i, j + 1); flood(i, j - 1);
        if (!BUG) flood(i - 1, j);
      }`,
    main: `int n = get(), m = get(), rooms = 0;
      FOR(i, n) if (scanf("%s", grid[i + 1] + 1) != 1) return 1;
      FOR(i, n) FOR(j, m) rooms += grid[i + 1][j + 1] == '.', flood(i + 1, j + 1);
      put(rooms);`,
  },
  {
    name: 'greedy path through a matrix',
    description: 'n:1..50 m:1..50; n*(a[m]:0..1000)',
    smallest: '2 3\n0 0 1\n0 0 0\n',
    main: `int n = get(), m = get(), a[50][50], best[50][50], i = 0, j = 0;
      FOR(r, n) FOR(c, m) {
        a[r][c] = get();
        best[r][c] = a[r][c] + (r && c ? MAX(best[r - 1][c], best[r][c - 1]) : r ? best[r - 1][c] : c ? best[r][c - 1] : 0);
      }
      int greedy = a[0][0];
      while (i + j < n + m - 2) {
        if (j == m - 1 || (i < n - 1 && a[i + 1][j] >= a[i][j + 1])) i++; else j++;
        greedy += a[i][j];
      }
      put(BUG ? greedy : best[n - 1][m - 1]);`,
  },
];
