import { CPP_HEADER, type LargeFault } from '../program.ts';

export default [
  {
    name: 'a large array cleared for each test',
    file: 'a.cpp',
    kind: 'slow',
    description: 't:1..1e5; t*(n:1..2e5; a[n]:1..1e6) sum(n)<=2e5',
    timeLimitSeconds: 1,
    shownBy: 'Tens of thousands of tiny tests',
    source: String.raw`${CPP_HEADER}
int cnt[1000005];
int main() {
  int t; scanf("%d", &t);
  while (t--) {
    memset(cnt, 0, sizeof cnt);
    int n, best = 0; scanf("%d", &n);
    for (int i = 0, x; i < n; i++) scanf("%d", &x), best = max(best, ++cnt[x]);
    printf("%d\n", n - best);
  }
}`,
  },
  {
    name: 'unordered_map with the standard hash',
    file: 'b.cpp',
    kind: 'slow',
    description: 'n:1..2e5; a[n]:1..1e18',
    timeLimitSeconds: 2,
    shownBy: 'Distinct multiples of one of the bucket counts, such as 172,933 in GCC 12',
    source: `${CPP_HEADER}
int main() {
  ios::sync_with_stdio(false);
  int n; cin >> n;
  unordered_map<long long, int> seen;
  long long pairs = 0, x;
  while (n--) cin >> x, pairs += seen[x]++;
  cout << pairs << endl;
}`,
  },
  {
    name: 'union-find with no path compression',
    file: 'c.cpp',
    kind: 'slow',
    description: 'n:2..2e5 m:1..2e5; m*(u:1..n v:1..n)',
    timeLimitSeconds: 1,
    shownBy: 'The pairs 1 2, 1 3, 1 4 and so on',
    source: String.raw`${CPP_HEADER}
int p[200005];
int find(int x) { return p[x] == x ? x : find(p[x]); }
int main() {
  int n, m; scanf("%d %d", &n, &m);
  iota(p, p + n + 1, 0);
  while (m--) {
    int u, v; scanf("%d %d", &u, &v);
    u = find(u), v = find(v);
    if (u != v) p[u] = v, n--;
    printf("%d\n", n);
  }
}`,
  },
  {
    name: 'quicksort on the last item',
    file: 'd.cpp',
    kind: 'slow',
    description: 'n:1..2e5; a[n]:-1e9..1e9',
    timeLimitSeconds: 1,
    shownBy: 'Sorted or equal values',
    source: `${CPP_HEADER}
int a[200005];
void qs(int l, int r) {
  if (l >= r) return;
  int k = l;
  for (int i = l; i < r; i++) if (a[i] < a[r]) swap(a[i], a[k++]);
  swap(a[k], a[r]);
  qs(l, k - 1); qs(k + 1, r);
}
int main() {
  int n; scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%d", a + i);
  qs(0, n - 1);
  for (int i = 0; i < n; i++) printf("%d ", a[i]);
}`,
  },
  {
    name: 'common ancestor by single steps',
    file: 'e.cpp',
    kind: 'slow',
    description: 'n:2..1e5 q:1..1e5; parents(n); q*(u:1..n v:1..n)',
    timeLimitSeconds: 2,
    shownBy: 'A path, with many queries between distant vertices',
    source: String.raw`${CPP_HEADER}
int p[100005], d[100005];
int main() {
  int n, q; scanf("%d %d", &n, &q);
  for (int i = 2; i <= n; i++) scanf("%d", p + i), d[i] = d[p[i]] + 1;
  while (q--) {
    int u, v; scanf("%d %d", &u, &v);
    while (u != v) if (d[u] > d[v]) u = p[u]; else v = p[v];
    printf("%d\n", u);
  }
}`,
  },
  {
    name: 'palindromes grown from each centre',
    file: 'f.cpp',
    kind: 'slow',
    description: "s[1..3e5]:'a-z'",
    timeLimitSeconds: 1,
    shownBy: 'One letter, or two in turn',
    source: `${CPP_HEADER}
int main() {
  string s; cin >> s;
  int n = s.size();
  long long ans = 0;
  for (int c = 0; c < 2 * n - 1; c++)
    for (int l = c / 2, r = l + c % 2; l >= 0 && r < n && s[l] == s[r]; l--, r++) ans++;
  cout << ans << endl;
}`,
  },
  {
    name: 'each query walks the neighbours',
    file: 'g.cpp',
    kind: 'slow',
    description: 'n:2..2e5 q:1..2e5; tree(n); q*(1 v:1..n x:1..1000 | 2 u:1..n)',
    timeLimitSeconds: 2,
    shownBy: 'A star, with many queries of the first kind at its centre',
    source: String.raw`${CPP_HEADER}
vector<int> g[200005];
long long a[200005];
int main() {
  int n, q; scanf("%d %d", &n, &q);
  for (int i = 1, u, v; i < n; i++) scanf("%d %d", &u, &v), g[u].push_back(v), g[v].push_back(u);
  while (q--) {
    int k, v, x; scanf("%d %d", &k, &v);
    if (k == 2) { printf("%lld\n", a[v]); continue; }
    scanf("%d", &x);
    for (int u : g[v]) a[u] += x;
  }
}`,
  },
  {
    name: 'the largest of each window, found again when it leaves',
    file: 'h.py',
    kind: 'slow',
    description: 'n:1..2e5 k:1..n; a[n]:1..1e9',
    timeLimitSeconds: 2,
    shownBy: 'Falling or equal values, with k far from both 1 and n',
    source: `
n, k = map(int, input().split())
a = list(map(int, input().split()))
best = max(a[:k])
out = [best]
for i in range(k, n):
    if a[i - k] == best:
        best = max(a[i - k + 1:i + 1])
    else:
        best = max(best, a[i])
    out.append(best)
print(*out)`,
  },
  {
    name: 'membership in a list',
    file: 'i.py',
    kind: 'slow',
    description: 'n:1..1e5; a[n]:1..1e9',
    timeLimitSeconds: 2,
    shownBy: 'Many distinct values',
    source: `
input()
seen = []
for x in map(int, input().split()):
    if x not in seen:
        seen.append(x)
print(*seen)`,
  },
  {
    name: 'a scan to the left for a greater value',
    file: 'Main.java',
    kind: 'slow',
    description: 'n:1..3e5; h[n]:1..1e9',
    timeLimitSeconds: 2,
    shownBy: 'Rising or equal values',
    source: `
import java.io.*;
import java.util.*;
public class Main {
  public static void main(String[] args) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    int n = Integer.parseInt(in.readLine());
    StringTokenizer st = new StringTokenizer(in.readLine());
    int[] h = new int[n];
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < n; i++) {
      h[i] = Integer.parseInt(st.nextToken());
      int j = i - 1;
      while (j >= 0 && h[j] <= h[i]) j--;
      out.append(j + 1).append(' ');
    }
    System.out.println(out);
  }
}`,
  },
] satisfies LargeFault[];
