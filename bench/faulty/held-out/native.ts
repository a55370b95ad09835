import { type FaultyProgram, formatArray, formatPath, joinItems } from '../program.ts';

export default [
  {
    name: 'cross product in int',
    file: 'area.cpp',
    kind: 'overflow',
    input: '0 0\n100000 0\n0 100000',
    answer: '10000000000',
    source: String.raw`
#include <bits/stdc++.h>
using namespace std;
using ll = long long;
template <class T> struct Point {
    T x, y;
    Point operator-(Point p) const { return {x - p.x, y - p.y}; }
    ll cross(Point p) const { return x * p.y - y * p.x; } @fault
};
int main() {
    Point<int> p[3];
    for (auto &[x, y] : p) cin >> x >> y;
    cout << llabs((p[1] - p[0]).cross(p[2] - p[0])) << "\n";
}`,
  },
  {
    name: 'binary search counts past long long',
    file: 'factory.cpp',
    kind: 'overflow',
    input: `20 20\n${joinItems(20, () => 1)}`,
    answer: '1',
    source: `
#include <bits/stdc++.h>
using namespace std;
#define int long long
#define each(x, a) for (auto &x : a)
signed main() {
  int n, t; cin >> n >> t;
  vector<int> k(n);
  each(x, k) cin >> x;
  auto ok = [&](int time) {
    int made = 0;
    each(x, k) made += time / x; @fault
    return made >= t;
  };
  int lo = 0, hi = 1e18;
  while (hi - lo > 1) {
    int mid = (lo + hi) / 2;
    (ok(mid) ? hi : lo) = mid;
  }
  cout << hi << endl;
}`,
  },
  {
    name: 'segment tree of twice the size',
    file: 'seg.cpp',
    kind: 'out-of-bounds',
    input: formatArray(70_000, (index) => index + 1),
    answer: '2450035000',
    source: String.raw`
#include <bits/stdc++.h>
using namespace std;
#define lc (o << 1)
#define rc (o << 1 | 1)
struct Seg {
	vector<long long> t;
	Seg(int n) : t(2 * n) {}
	void build(int o, int l, int r, vector<int> &a) {
		if (l == r) { t[o] = a[l]; return; } @fault
		int m = (l + r) >> 1;
		build(lc, l, m, a); build(rc, m + 1, r, a);
		t[o] = t[lc] + t[rc];
	}
};
int main() {
	int n; cin >> n;
	vector<int> a(n);
	for (int &x : a) cin >> x;
	Seg s(n);
	s.build(1, 0, n - 1, a);
	cout << s.t[1] << '\n';
}`,
  },
  {
    name: 'size minus one of no elements',
    file: 'rises.cpp',
    kind: 'out-of-bounds',
    input: '2\n-1 -5',
    answer: '0',
    source: `
#include <bits/stdc++.h>
using namespace std;
#define pb push_back
int main()
{
    int n, x, rises = 0;
    cin >> n;
    vector<int> v;
    while (n--) { cin >> x; if (x > 0) v.pb(x); }
    for (int i = 0; i < v.size() - 1; i++)
    {
        if (v[i] < v[i + 1]) rises++; @fault
    }
    cout << rises;
}`,
  },
  {
    name: 'malloc of n bytes',
    file: 'reverse.c',
    kind: 'out-of-bounds',
    input: formatArray(100_000, () => 7),
    answer: joinItems(100_000, () => 7),
    source: String.raw`
#include <stdio.h>
#include <stdlib.h>
#define REP(i, n) for (int i = 0; i < n; i++)
int main() {
  int n, x;
  scanf("%d", &n);
  int *a = (int *)malloc(n);
  REP(i, n) {
    scanf("%d", &x);
    a[n - 1 - i] = x; @fault
  }
  REP(i, n) printf("%d%c", a[i], " \n"[i == n - 1]);
  free(a);
}`,
  },
  {
    name: 'back of an empty monotonic stack',
    file: 'nearest.cpp',
    kind: 'empty-container',
    input: '3\n2 5 1',
    answer: '0 1 0',
    source: String.raw`
#include <bits/stdc++.h>
using namespace std;
#define forn(i, n) for (int i = 0; i < int(n); i++)
int a[200005];
int main() {
    int n; scanf("%d", &n);
    vector<int> st;
    forn(i, n) {
        scanf("%d", a + i);
        while (a[st.back()] >= a[i]) st.pop_back(); @fault
        printf("%d%c", st.empty() ? 0 : st.back() + 1, i + 1 < n ? ' ' : '\n');
        st.push_back(i);
    }
}`,
  },
  {
    name: 'queue grows under a range for',
    file: 'bfs.cpp',
    kind: 'dangling',
    input: formatPath(6),
    answer: '5',
    source: String.raw`
#include <bits/stdc++.h>
using namespace std;
#define eb emplace_back
vector<int> adj[100005];
int dist[100005];
int main() {
    int n; cin >> n;
    for (int i = 1, u, v; i < n; i++) cin >> u >> v, adj[u].eb(v), adj[v].eb(u);
    fill(dist, dist + n + 1, -1);
    vector<int> q = {1};
    dist[1] = 0;
    for (int u : q) @fault
        for (int v : adj[u])
            if (dist[v] < 0) dist[v] = dist[u] + 1, q.eb(v); @fault
    cout << *max_element(dist + 1, dist + n + 1) << '\n';
}`,
  },
  {
    name: 'gcd of two zeros',
    file: 'directions.cpp',
    kind: 'division-by-zero',
    input: '3\n2 4\n0 0\n1 2',
    answer: '1',
    source: `
#include <bits/stdc++.h>
using namespace std;
typedef pair<int, int> pii;
pii norm(int x, int y) {
    int g = __gcd(abs(x), abs(y));
    return {x / g, y / g}; @fault
}
int main() {
    int n; cin >> n;
    set<pii> dirs;
    for (int x, y; n--;) {
        cin >> x >> y;
        dirs.insert(norm(x, y));
    }
    cout << dirs.size() << endl;
}`,
  },
  {
    name: 'mask of all 64 bits',
    file: 'mask.c',
    kind: 'bad-shift',
    input: '12345 64',
    answer: '12345',
    source: String.raw`
#include <stdio.h>
typedef unsigned long long u64;
static u64 low_bits(u64 x, int k) {
    u64 mask = (1ULL << k) - 1; @fault
    return x & mask;
}
int main(void) {
    u64 x; int k;
    scanf("%llu %d", &x, &k);
    printf("%llu\n", low_bits(x, k));
    return 0;
}`,
  },
  {
    name: 'prefix missing from a pointer trie',
    file: 'prefix.cpp',
    kind: 'null-pointer',
    input: '2\napple\napply\nbanana',
    answer: '0',
    source: String.raw`
#include <bits/stdc++.h>
using namespace std;
struct node { node *nx[26] = {}; int cnt = 0; };
int main() {
    node *root = new node;
    int n; string s;
    for (cin >> n; n--;) {
        cin >> s;
        node *p = root;
        for (char c : s) {
            if (!p->nx[c - 'a']) p->nx[c - 'a'] = new node;
            (p = p->nx[c - 'a'])->cnt++;
        }
    }
    cin >> s;
    node *p = root;
    for (char c : s) p = p->nx[c - 'a']; @fault
    cout << p->cnt << '\n';
}`,
  },
  {
    name: 'named comparator true on ties',
    file: 'jobs.cpp',
    kind: 'bad-comparator',
    input: `500\n${joinItems(500, () => '0 0', '\n')}`,
    answer: '0',
    source: `
#include <bits/stdc++.h>
using namespace std;
struct Job { long long t, w; };
bool cmp(const Job &a, const Job &b) { return a.t * b.w <= b.t * a.w; } @fault
int main() {
    int n; cin >> n;
    vector<Job> v(n);
    for (auto &j : v) cin >> j.t >> j.w;
    sort(v.begin(), v.end(), cmp); @fault
    long long now = 0, cost = 0;
    for (auto &j : v) now += j.t, cost += now * j.w;
    cout << cost << endl;
}`,
  },
  {
    name: 'flood fill marks too late',
    file: 'islands.cpp',
    kind: 'recursion',
    input: '2 3\n##.\n..#',
    answer: '2',
    source: `
#include <bits/stdc++.h>
using namespace std;
#define rep(i,n) for(int i=0;i<n;i++)
const int dx[]={0,1,0,-1},dy[]={1,0,-1,0};
int H,W;string S[505];
void dfs(int x,int y){
    rep(d,4){
        int nx=x+dx[d],ny=y+dy[d];
        if(nx<0||ny<0||nx>=H||ny>=W||S[nx][ny]!='#')continue;
        dfs(nx,ny); @fault
    }
    S[x][y]='.';
}
int main(){
    cin>>H>>W;
    rep(i,H)cin>>S[i];
    int ans=0;
    rep(i,H)rep(j,W)if(S[i][j]=='#')ans++,dfs(i,j);
    cout<<ans<<endl;
}`,
  },
  {
    name: 'Fenwick add returns nothing',
    file: 'fenwick.cpp',
    kind: 'missing-return',
    input: '3\n3 1 2',
    answer: '2',
    source: String.raw`
#include <bits/stdc++.h>
using namespace std;
#define lowbit(x) ((x) & -(x))
int n, c[100010];
int add(int x, int v) { @fault
    for (; x <= n; x += lowbit(x)) c[x] += v;
} @fault
int ask(int x) { int r = 0; for (; x; x -= lowbit(x)) r += c[x]; return r; }
int main() {
    scanf("%d", &n);
    long long ans = 0;
    for (int i = 0, x; i < n; i++) {
        scanf("%d", &x);
        ans += i - ask(x);
        add(x, 1);
    }
    printf("%lld\n", ans);
}`,
  },
  {
    name: 'minimum never set',
    file: 'cheapest.cpp',
    kind: 'uninitialized',
    input: '3\n2100000003 2100000001 2100000002',
    answer: '2100000001',
    source: String.raw`
#include <bits/stdc++.h>
using namespace std;
void solve() {
    int n, best; @fault
    cin >> n;
    while (n--) {
        int price; cin >> price;
        if (price < best) best = price; @fault
    }
    cout << best << "\n";
}
int main() { solve(); }`,
  },
  {
    name: 'string copied for each letter',
    file: 'mirror.cpp',
    kind: 'slow',
    input: 'ab'.repeat(500_000),
    answer: 'NO',
    source: String.raw`
#include <bits/stdc++.h>
using namespace std;
#define IOS ios::sync_with_stdio(false), cin.tie(0)
int main() {
    IOS;
    string s, r;
    cin >> s;
    for (char c : s) {
        r = c + r; @fault
    }
    cout << (r == s ? "YES" : "NO") << '\n';
}`,
  },
] satisfies FaultyProgram[];
