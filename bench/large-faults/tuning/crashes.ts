import { CPP_HEADER, type LargeFault } from '../program.ts';

export default [
  {
    name: 'inversions counted in int',
    file: 'a.cpp',
    kind: 'crash',
    description: 'n:1..80000; p[n]:permutation',
    timeLimitSeconds: 1,
    shownBy: 'A falling permutation of more than 65,536. A random one stays below 2^31',
    source: `${CPP_HEADER}
int f[80005];
int main() {
  int n, ans = 0; scanf("%d", &n);
  for (int i = 0; i < n; i++) {
    int x, less = 0; scanf("%d", &x);
    for (int j = x; j; j -= j & -j) less += f[j];
    ans += i - less;
    for (int j = x; j <= n; j += j & -j) f[j]++;
  }
  cout << ans << endl;
}`,
  },
  {
    name: 'edge arrays with room for one direction',
    file: 'b.cpp',
    kind: 'crash',
    description: 'n:2..1e5 m:1..2e5; graph(n,m)',
    timeLimitSeconds: 1,
    shownBy: 'More than 100,005 edges',
    source: `${CPP_HEADER}
const int N = 100010, M = 200010;
int head[N], nxt[M], to[M], d[N], cnt;
void add(int u, int v) { to[++cnt] = v; nxt[cnt] = head[u]; head[u] = cnt; }
int main() {
  int n, m; scanf("%d %d", &n, &m);
  while (m--) { int u, v; scanf("%d %d", &u, &v); add(u, v); add(v, u); }
  queue<int> q; q.push(1); d[1] = 1;
  while (!q.empty()) {
    int u = q.front(); q.pop();
    for (int e = head[u]; e; e = nxt[e]) if (!d[to[e]]) d[to[e]] = d[u] + 1, q.push(to[e]);
  }
  cout << d[n] - 1 << endl;
}`,
  },
  {
    name: 'one cell short for the largest n',
    file: 'c.cpp',
    kind: 'crash',
    description: 'n:2..1e5; h[n]:1..1e4',
    timeLimitSeconds: 2,
    shownBy: 'n is exactly 100,000',
    source: `${CPP_HEADER}
int h[100000], dp[100001];
int main() {
  int n; cin >> n;
  for (int i = 1; i <= n; i++) cin >> h[i];
  dp[2] = abs(h[2] - h[1]);
  for (int i = 3; i <= n; i++) dp[i] = min(dp[i - 1] + abs(h[i] - h[i - 1]), dp[i - 2] + abs(h[i] - h[i - 2]));
  cout << dp[n] << endl;
}`,
  },
  {
    name: 'equal pairs multiplied in int',
    file: 'd.cpp',
    kind: 'crash',
    description: 'n:1..2e5; a[n]:1..1e9',
    timeLimitSeconds: 2,
    shownBy: 'One value more than 46,341 times',
    source: `${CPP_HEADER}
int main() {
  ios::sync_with_stdio(false);
  int n; cin >> n;
  map<int, int> cnt;
  for (int i = 0, x; i < n; i++) cin >> x, cnt[x]++;
  long long ans = 0;
  for (auto [x, c] : cnt) ans += c * (c - 1) / 2;
  cout << ans << endl;
}`,
  },
  {
    name: 'depth times weight in int',
    file: 'e.cpp',
    kind: 'crash',
    description: 'n:2..1e5; tree(n) w:1..30000',
    timeLimitSeconds: 2,
    shownBy: 'A path from near vertex 1, with weights near their bound',
    source: `${CPP_HEADER}
int main() {
  int n; scanf("%d", &n);
  vector<vector<pair<int, int>>> g(n + 1);
  for (int i = 1; i < n; i++) {
    int u, v, w; scanf("%d %d %d", &u, &v, &w);
    g[u].push_back({v, w}); g[v].push_back({u, w});
  }
  vector<int> d(n + 1, -1), order{1};
  d[1] = 0;
  for (size_t i = 0; i < order.size(); i++)
    for (auto [v, w] : g[order[i]]) if (d[v] < 0) d[v] = d[order[i]] + w, order.push_back(v);
  cout << *max_element(d.begin(), d.end()) << endl;
}`,
  },
  {
    name: 'segment tree of 2n nodes',
    file: 'f.cpp',
    kind: 'crash',
    description: 'n:1..1e5 q:1..1e5; q*(1 i:1..n x:0..1e9 | 2 l:1..n r:l..n)',
    timeLimitSeconds: 2,
    shownBy: 'n above 70,000, and queries near the right end',
    source: String.raw`${CPP_HEADER}
int t[200010];
void upd(int o, int l, int r, int i, int x) {
  if (l == r) { t[o] = x; return; }
  int m = (l + r) / 2;
  if (i <= m) upd(2 * o, l, m, i, x); else upd(2 * o + 1, m + 1, r, i, x);
  t[o] = max(t[2 * o], t[2 * o + 1]);
}
int ask(int o, int l, int r, int a, int b) {
  if (b < l || r < a) return 0;
  if (a <= l && r <= b) return t[o];
  int m = (l + r) / 2;
  return max(ask(2 * o, l, m, a, b), ask(2 * o + 1, m + 1, r, a, b));
}
int main() {
  int n, q; scanf("%d %d", &n, &q);
  while (q--) {
    int k, a, b; scanf("%d %d %d", &k, &a, &b);
    if (k == 1) upd(1, 1, n, a, b); else printf("%d\n", ask(1, 1, n, a, b));
  }
}`,
  },
  {
    name: 'a table of n by W',
    file: 'g.cpp',
    kind: 'crash',
    description: 'n:1..500 W:1..1e5; n*(w:1..W v:1..1e9)',
    timeLimitSeconds: 2,
    shownBy: 'n and W both near their bounds take 400 MB',
    source: `${CPP_HEADER}
int main() {
  int n, W; cin >> n >> W;
  vector<vector<long long>> dp(n + 1, vector<long long>(W + 1));
  for (int i = 1; i <= n; i++) {
    int w, v; cin >> w >> v;
    for (int j = 0; j <= W; j++) dp[i][j] = max(dp[i - 1][j], j >= w ? dp[i - 1][j - w] + v : 0);
  }
  cout << dp[n][W] << endl;
}`,
  },
  {
    name: 'recursion over a tree',
    file: 'h.py',
    kind: 'crash',
    description: 'n:2..1e5; tree(n)',
    timeLimitSeconds: 2,
    shownBy: 'A tree deeper than 10,000',
    source: `
import sys
sys.setrecursionlimit(10000)
input = sys.stdin.readline
n = int(input())
g = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = map(int, input().split())
    g[u].append(v)
    g[v].append(u)
def height(u, p):
    best = 0
    for v in g[u]:
        if v != p:
            best = max(best, height(v, u) + 1)
    return best
print(height(1, 0))`,
  },
  {
    name: 'recursive flood fill',
    file: 'i.py',
    kind: 'crash',
    description: "n:1..500 m:1..500; n*(s[m]:'.#')",
    timeLimitSeconds: 2,
    shownBy: 'A large grid that is mostly dots',
    source: `
n, m = map(int, input().split())
g = [list(input()) for _ in range(n)]
def fill(i, j):
    g[i][j] = '#'
    for x, y in ((i + 1, j), (i - 1, j), (i, j + 1), (i, j - 1)):
        if 0 <= x < n and 0 <= y < m and g[x][y] == '.':
            fill(x, y)
rooms = 0
for i in range(n):
    for j in range(m):
        if g[i][j] == '.':
            rooms += 1
            fill(i, j)
print(rooms)`,
  },
  {
    name: 'balances with too small an offset',
    file: 'Main.java',
    kind: 'crash',
    description: "s[1..2e5]:'01'",
    timeLimitSeconds: 2,
    shownBy: 'A prefix with over 100,000 more of one digit than of the other',
    source: `
import java.io.*;
public class Main {
  public static void main(String[] args) throws IOException {
    String s = new BufferedReader(new InputStreamReader(System.in)).readLine();
    int[] seen = new int[200005];
    int balance = 100002;
    long ans = 0;
    seen[balance] = 1;
    for (char c : s.toCharArray()) {
      balance += c == '1' ? 1 : -1;
      ans += seen[balance]++;
    }
    System.out.println(ans);
  }
}`,
  },
] satisfies LargeFault[];
