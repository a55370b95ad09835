import { CPP_HEADER, type LargeFault } from '../program.ts';

export default [
  {
    name: 'a trie with too few nodes',
    file: 'a.cpp',
    kind: 'crash',
    description: 'n:1..1e5; a[n]:0..1e9',
    timeLimitSeconds: 2,
    shownBy: 'About 100,000 values spread over the whole range',
    source: `${CPP_HEADER}
int ch[1000005][2], cnt;
int main() {
  int n, best = 0; scanf("%d", &n);
  while (n--) {
    int x, u = 0, v = 0, r = 0; scanf("%d", &x);
    for (int b = 29; b >= 0; b--) {
      int c = x >> b & 1;
      if (!ch[u][c]) ch[u][c] = ++cnt;
      u = ch[u][c];
      if (ch[v][!c]) r |= 1 << b, v = ch[v][!c]; else v = ch[v][c];
    }
    best = max(best, r);
  }
  cout << best << endl;
}`,
  },
  {
    name: 'the two sides of an edge multiplied in int',
    file: 'b.cpp',
    kind: 'crash',
    description: 'n:2..1e5; parents(n)',
    timeLimitSeconds: 1,
    shownBy: 'n above 92,682, with an edge that splits the tree about evenly, as in a path',
    source: `${CPP_HEADER}
int main() {
  int n; cin >> n;
  vector<int> p(n + 1), sz(n + 1, 1);
  for (int i = 2; i <= n; i++) cin >> p[i];
  long long total = 0;
  for (int i = n; i > 1; i--) total += sz[i] * (n - sz[i]), sz[p[i]] += sz[i];
  cout << total << endl;
}`,
  },
  {
    name: 'a stack with room for half the word',
    file: 'c.cpp',
    kind: 'crash',
    description: "n:1..2e5; s[n]:'()'",
    timeLimitSeconds: 1,
    shownBy: 'More than 100,005 brackets that are open at once',
    source: `${CPP_HEADER}
int st[100005], top;
int main() {
  int n, best = 0; string s; cin >> n >> s;
  st[0] = -1;
  for (int i = 0; i < n; i++) {
    if (s[i] == '(') st[++top] = i;
    else if (top == 0) st[0] = i;
    else best = max(best, i - st[--top]);
  }
  cout << best << endl;
}`,
  },
  {
    name: 'the sum of all ranges passes long long',
    file: 'd.cpp',
    kind: 'crash',
    description: 'n:1..1e5; a[n]:0..60000',
    timeLimitSeconds: 2,
    shownBy: 'n near 100,000, and nearly all values near their bound',
    source: `${CPP_HEADER}
int main() {
  int n; cin >> n;
  long long ans = 0;
  for (long long i = 1, x; i <= n; i++) cin >> x, ans += x * i * (n - i + 1);
  cout << ans % 998244353 << endl;
}`,
  },
  {
    name: 'recursion along the cycles of a permutation',
    file: 'e.py',
    kind: 'crash',
    description: 'n:1..2e5; p[n]:permutation',
    timeLimitSeconds: 2,
    shownBy: 'A cycle longer than 100,000',
    source: `
import sys
sys.setrecursionlimit(10 ** 5)
n = int(input())
p = [0] + list(map(int, input().split()))
seen = [False] * (n + 1)
def walk(v):
    if seen[v]:
        return 0
    seen[v] = True
    return walk(p[v]) + 1
print(max(walk(v) for v in range(1, n + 1)))`,
  },
  {
    name: 'sets merged into the parent whatever their size',
    file: 'f.cpp',
    kind: 'slow',
    description: 'n:2..1e5; c[n]:1..n; parents(n)',
    timeLimitSeconds: 2,
    shownBy: 'A deep tree with many colours',
    source: `${CPP_HEADER}
int main() {
  int n; scanf("%d", &n);
  vector<set<int>> s(n + 1);
  vector<int> p(n + 1), ans(n + 1);
  for (int i = 1, c; i <= n; i++) scanf("%d", &c), s[i].insert(c);
  for (int i = 2; i <= n; i++) scanf("%d", &p[i]);
  for (int i = n; i; i--) {
    ans[i] = s[i].size();
    for (int c : s[i]) s[p[i]].insert(c);
    s[i].clear();
  }
  for (int i = 1; i <= n; i++) printf("%d ", ans[i]);
}`,
  },
  {
    name: 'a search tree that is never balanced',
    file: 'g.cpp',
    kind: 'slow',
    description: 'q:1..2e5; q*(1 x:1..1e9 | 2 y:1..1e9)',
    timeLimitSeconds: 1,
    shownBy: 'Many insertions of distinct values in rising or falling order',
    source: `${CPP_HEADER}
int key[200005], ch[200005][2], root, cnt;
int main() {
  int q; scanf("%d", &q);
  while (q--) {
    int k, x, *u = &root; scanf("%d %d", &k, &x);
    while (*u && key[*u] != x) u = &ch[*u][x > key[*u]];
    if (k == 2) puts(*u ? "Yes" : "No");
    else if (!*u) key[*u = ++cnt] = x;
  }
}`,
  },
  {
    name: 'a pattern compared at each position',
    file: 'h.cpp',
    kind: 'slow',
    description: "n:1..5e5 m:1..n; s[n]:'a-z'; t[m]:'a-z'",
    timeLimitSeconds: 1,
    shownBy: 'Both words of the same one letter, with m far from both 1 and n',
    source: `${CPP_HEADER}
int main() {
  int n, m, ans = 0; string s, t; cin >> n >> m >> s >> t;
  for (int i = 0; i + m <= n; i++) {
    int j = 0;
    while (j < m && s[i + j] == t[j]) j++;
    ans += j == m;
  }
  cout << ans << endl;
}`,
  },
  {
    name: 'a table of powers built again for each test',
    file: 'i.py',
    kind: 'slow',
    description: 't:1..1e4; t*(n:1..1e5; a[n]:0..1e5) sum(n)<=1e5',
    timeLimitSeconds: 2,
    shownBy: 'Thousands of tiny tests',
    source: `
MOD = 10 ** 9 + 7
for _ in range(int(input())):
    input()
    a = list(map(int, input().split()))
    power = [1]
    for i in range(max(a)):
        power.append(power[-1] * 2 % MOD)
    print(sum(power[x] for x in a) % MOD)`,
  },
  {
    name: 'a linked list read by index',
    file: 'Main.java',
    kind: 'slow',
    description: 'n:1..2e5; a[n]:1..1e9',
    timeLimitSeconds: 2,
    shownBy: 'One value some 100,000 times',
    source: `
import java.io.*;
import java.util.*;
public class Main {
  public static void main(String[] args) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    int n = Integer.parseInt(in.readLine());
    StringTokenizer st = new StringTokenizer(in.readLine());
    Map<Integer, List<Integer>> places = new HashMap<>();
    for (int i = 0; i < n; i++)
      places.computeIfAbsent(Integer.parseInt(st.nextToken()), x -> new LinkedList<>()).add(i);
    int gap = 0;
    for (List<Integer> list : places.values())
      for (int i = 1; i < list.size(); i++) gap = Math.max(gap, list.get(i) - list.get(i - 1));
    System.out.println(gap);
  }
}`,
  },
] satisfies LargeFault[];
