import { type FaultyProgram, formatArray, formatPath } from '../program.ts';

export default [
  {
    name: 'prefix sums in int',
    file: 'a.cpp',
    kind: 'overflow',
    input: '3 1\n2000000000 2000000000 5\n1 3',
    answer: '4000000005',
    source: String.raw`
#include <bits/stdc++.h>
using namespace std;
#define rep(i, n) for (int i = 0; i < (int)(n); i++)
int main() {
  ios::sync_with_stdio(false); cin.tie(nullptr);
  int n, q; cin >> n >> q;
  vector<int> a(n), s(n + 1);
  rep(i, n) cin >> a[i];
  rep(i, n) s[i + 1] = s[i] + a[i]; @fault
  while (q--) {
    int l, r; cin >> l >> r;
    cout << s[r] - s[l - 1] << '\n';
  }
}`,
  },
  {
    name: 'modular product in a struct',
    file: 'b.cpp',
    kind: 'overflow',
    input: '20',
    answer: '146326063',
    source: `
#include <bits/stdc++.h>
using namespace std;
template <int MOD> struct Mint {
    int v;
    Mint(int x = 0) : v(x % MOD) {}
    Mint operator*(const Mint &o) const {
        return Mint(v * o.v % MOD); @fault
    }
};
using mint = Mint<1000000007>;
int main() {
    int n; cin >> n;
    mint f = 1;
    for (int i = 1; i <= n; i++) f = f * i;
    cout << f.v << endl;
}`,
  },
  {
    name: 'accumulate from an int zero',
    file: 'c.cpp',
    kind: 'overflow',
    input: '3\n1000000000 1000000000 1000000000',
    answer: '1000000000',
    source: String.raw`
#include <bits/stdc++.h>
using namespace std;
#define all(x) (x).begin(), (x).end()
typedef long long ll;
int main() {
    int n;
    cin >> n;
    vector<int> a(n);
    for (int &x : a) cin >> x;
    ll total = accumulate(all(a), 0); @fault
    cout << total / n << "\n";
}`,
  },
  {
    name: 'infinity plus infinity in Floyd',
    file: 'floyd.cpp',
    kind: 'overflow',
    input: '3 1\n1 2 5',
    answer: '-1',
    source: `
#include <bits/stdc++.h>
using namespace std;
#define int long long
#define FOR(i,a,b) for(int i=(a);i<=(b);++i)
#define chmin(a,b) a=min(a,b)
const int INF=LLONG_MAX;
int d[105][105];
signed main(){
	int n,m;cin>>n>>m;
	FOR(i,1,n)FOR(j,1,n)d[i][j]=i==j?0:INF;
	while(m--){int u,v,w;cin>>u>>v>>w;chmin(d[u][v],w);}
	FOR(k,1,n)FOR(i,1,n)FOR(j,1,n)
		chmin(d[i][j],d[i][k]+d[k][j]); @fault
	cout<<(d[1][n]==INF?-1:d[1][n])<<endl;
}`,
  },
  {
    name: 'lcm multiplies first',
    file: 'lcm.c',
    kind: 'overflow',
    input: '100000 150000',
    answer: '300000',
    source: String.raw`
#include <stdio.h>
int gcd(int a, int b) { return b ? gcd(b, a % b) : a; }
int main(void)
{
    int a, b;
    while (scanf("%d %d", &a, &b) == 2) {
        long long l = a * b / gcd(a, b); @fault
        printf("%lld\n", l);
    }
    return 0;
}`,
  },
  {
    name: 'global table too small',
    file: 'stairs.cpp',
    kind: 'out-of-bounds',
    input: '1000000',
    answer: '534400663',
    source: String.raw`
#include <cstdio>
const int N = 1e5 + 5, P = 1e9 + 7;
int f[N];
inline int read() {
    int x = 0; char c = getchar();
    while (c < '0' || c > '9') c = getchar();
    while (c >= '0' && c <= '9') x = x * 10 + c - '0', c = getchar();
    return x;
}
int main() {
    int n = read();
    f[0] = f[1] = 1;
    for (int i = 2; i <= n; ++i)
        f[i] = (f[i - 1] + f[i - 2]) % P; @fault
    printf("%d\n", f[n]);
}`,
  },
  {
    name: 'vertices from 1 in a vector of n',
    file: 'graph.cpp',
    kind: 'out-of-bounds',
    input: '4 3\n1 2\n2 3\n2 4',
    answer: '3',
    source: String.raw`
#include <bits/stdc++.h>
using namespace std;
#define pb push_back
#define sz(x) int((x).size())
using vi = vector<int>;
int main() {
    int n, m; cin >> n >> m;
    vector<vi> g(n);
    while (m--) {
        int u, v; cin >> u >> v;
        g[u].pb(v); g[v].pb(u); @fault
    }
    int best = 0;
    for (auto &e : g) best = max(best, sz(e));
    cout << best << '\n';
}`,
  },
  {
    name: 'neighbour past the end',
    file: 'gap.cpp',
    kind: 'out-of-bounds',
    input: '4\n100 103 110 104',
    answer: '6',
    source: `
#include <bits/stdc++.h>
using namespace std;
#define rep(i,n) for(int i=0;i<(n);++i)
#define all(v) v.begin(),v.end()
template<class T> bool chmax(T&a,T b){return a<b?a=b,true:false;}
int main(){
  int n; cin>>n;
  vector<int> x(n);
  rep(i,n) cin>>x[i];
  sort(all(x));
  int ans=0;
  rep(i,n) chmax(ans,abs(x[i+1]-x[i])); @fault
  cout<<ans<<endl;
}`,
  },
  {
    name: 'grid with rows and columns swapped',
    file: 'grid.cpp',
    kind: 'out-of-bounds',
    input: '4 2\n..\n..\n..\n..',
    answer: '4',
    source: `
#include <bits/stdc++.h>
using namespace std;
int main() {
    int h, w;
    cin >> h >> w;
    vector<string> s(h);
    for (auto &r : s) cin >> r;
    vector dp(w + 1, vector<long long>(h + 1));
    dp[0][1] = 1;
    for (int i = 1; i <= h; i++)
        for (int j = 1; j <= w; j++)
            if (s[i - 1][j - 1] == '.')
                dp[i][j] = dp[i - 1][j] + dp[i][j - 1]; @fault
    cout << dp[h][w] << endl;
}`,
  },
  {
    name: 'capital letter in a count of 26',
    file: 'letters.c',
    kind: 'out-of-bounds',
    input: 'Banana',
    answer: '3',
    source: String.raw`
#include <stdio.h>
#include <string.h>
char s[1005];
int cnt[26];
int main() {
    scanf("%s", s);
    int n = strlen(s), kinds = 0;
    for (int i = 0; i < n; i++)
        cnt[s[i] - 'a']++; @fault
    for (int i = 0; i < 26; i++) kinds += cnt[i] > 0;
    printf("%d\n", kinds);
    return 0;
}`,
  },
  {
    name: 'top of an empty stack',
    file: 'brackets.cpp',
    kind: 'empty-container',
    input: '())(',
    answer: 'No',
    source: `
#include <bits/stdc++.h>
using namespace std;
#define fastio ios_base::sync_with_stdio(0); cin.tie(0)
bool balanced(const string &s) {
    stack<char> st;
    for (char c : s) {
        if (c == '(' || c == '[') { st.push(c); continue; }
        char o = st.top(); @fault
        st.pop();
        if ((o == '(') != (c == ')')) return false;
    }
    return st.empty();
}
int main() {
    fastio;
    string s; cin >> s;
    puts(balanced(s) ? "Yes" : "No");
}`,
  },
  {
    name: 'top of an empty heap',
    file: 'rooms.cpp',
    kind: 'empty-container',
    input: '3\n1 4\n2 5\n4 6',
    answer: '2',
    source: String.raw`
#include <bits/stdc++.h>
using namespace std;
#define fi first
#define se second
template <class T> using minpq = priority_queue<T, vector<T>, greater<T>>;
int main() {
    int n; cin >> n;
    vector<pair<int, int>> v(n);
    for (auto &p : v) cin >> p.fi >> p.se;
    sort(v.begin(), v.end());
    minpq<int> pq;
    for (auto p : v) {
        if (pq.top() <= p.fi) pq.pop(); @fault
        pq.push(p.se);
    }
    cout << pq.size() << '\n';
}`,
  },
  {
    name: 'maximum of no elements',
    file: 'even.cpp',
    kind: 'empty-container',
    input: '3\n1 3 5',
    answer: '-1',
    source: String.raw`
#include <bits/stdc++.h>
using namespace std;
#define ALL(a) begin(a), end(a)
void solve() {
    int n; cin >> n;
    vector<int> even;
    for (int i = 0, x; i < n; i++) {
        cin >> x;
        if (x % 2 == 0) even.push_back(x);
    }
    cout << *max_element(ALL(even)) << "\n"; @fault
}
int main() { solve(); }`,
  },
  {
    name: 'erase while walking a set',
    file: 'erase.cpp',
    kind: 'dangling',
    input: '6\n1 2 3 4 6 8',
    answer: '2',
    source: `
#include <bits/stdc++.h>
using namespace std;
int main() {
    int n; cin >> n;
    set<int> s;
    while (n--) { int x; cin >> x; s.insert(x); }
    for (auto it = s.begin(); it != s.end(); ++it) { @fault
        if (*it % 2 == 0) s.erase(it); @fault
    }
    cout << s.size() << endl;
    return 0;
}`,
  },
  {
    name: 'reference kept across push_back',
    file: 'trie.cpp',
    kind: 'dangling',
    input: '2\nabc\nabd',
    answer: '4',
    source: String.raw`
#include <bits/stdc++.h>
using namespace std;
struct Trie {
    vector<array<int, 26>> t{1};
    void add(const string &s) {
        int u = 0;
        for (char c : s) {
            int &to = t[u][c - 'a'];
            if (!to) {
                t.push_back({});
                to = t.size() - 1; @fault
            }
            u = to;
        }
    }
} trie;
int main() {
    int n; cin >> n;
    for (string s; n-- && cin >> s;) trie.add(s);
    cout << trie.t.size() - 1 << '\n';
}`,
  },
  {
    name: 'ceiling division by a zero gap',
    file: 'snail.cpp',
    kind: 'division-by-zero',
    input: '10 3 3',
    answer: '-1',
    source: String.raw`
#include <bits/stdc++.h>
using namespace std;
using i64 = long long;
template <typename T> T ceilDiv(T a, T b) {
    return (a + b - 1) / b; @fault
}
int main() {
    i64 h, up, down;
    cin >> h >> up >> down;
    if (up >= h) cout << 1 << "\n";
    else if (up < down) cout << -1 << "\n";
    else cout << ceilDiv(h - up, up - down) + 1 << "\n";
}`,
  },
  {
    name: 'remainder by a zero digit',
    file: 'digits.c',
    kind: 'division-by-zero',
    input: '1012',
    answer: '3',
    source: String.raw`
#include <stdio.h>
int main() {
    int n, t, c = 0;
    scanf("%d", &n);
    for (t = n; t; t /= 10) {
        int d = t % 10;
        if (n % d == 0) c++; @fault
    }
    printf("%d\n", c);
    return 0;
}`,
  },
  {
    name: 'bit test with an int one',
    file: 'bits.cpp',
    kind: 'bad-shift',
    input: '2\n1 5',
    answer: '3',
    source: `
#include <bits/stdc++.h>
using namespace std;
#define int long long
#define bit(i) (1 << (i))
#define rep(i, a, b) for (int i = a; i < b; i++)
int32_t main() {
    int n, ans = 0; cin >> n;
    vector<int> a(n);
    for (auto &x : a) cin >> x;
    rep(b, 0, 60) {
        for (int x : a)
            if (x & bit(b)) ans++; @fault
    }
    cout << ans << endl;
}`,
  },
  {
    name: 'count of subsets',
    file: 'subsets.cpp',
    kind: 'bad-shift',
    input: '40',
    answer: '1099511627775',
    source: `
#include <iostream>
using namespace std;

int main()
{
    int n;
    cin >> n;
    long long ways = 1 << n; @fault
    cout << ways - 1 << endl;
    return 0;
}`,
  },
  {
    name: 'size of a missing child',
    file: 'bst.cpp',
    kind: 'null-pointer',
    input: '3\n2 1 3',
    answer: '3',
    source: `
#include <bits/stdc++.h>
using namespace std;
struct Node {
    int key, sz = 1;
    Node *l = nullptr, *r = nullptr;
    Node(int k) : key(k) {}
    void pull() { sz = 1 + l->sz + r->sz; } @fault
};
Node *insert(Node *t, int k) {
    if (!t) return new Node(k);
    if (k < t->key) t->l = insert(t->l, k);
    else t->r = insert(t->r, k);
    t->pull();
    return t;
}
int main() {
    int n, x; cin >> n;
    Node *root = nullptr;
    while (n--) cin >> x, root = insert(root, x);
    cout << root->sz << endl;
}`,
  },
  {
    name: 'strchr finds nothing',
    file: 'split.c',
    kind: 'null-pointer',
    input: '42',
    answer: '42',
    source: String.raw`
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(void) {
    char buf[64];
    scanf("%63s", buf);
    char *dot = strchr(buf, '.');
    *dot = 0; @fault
    printf("%d\n", atoi(buf));
    return 0;
}`,
  },
  {
    name: 'sort with >=',
    file: 'rank.cpp',
    kind: 'bad-comparator',
    input: formatArray(2000, () => 0),
    answer: '0',
    source: String.raw`
#include <bits/stdc++.h>
using namespace std;
#define all(x) x.begin(), x.end()
int main() {
    int n; cin >> n;
    vector<int> a(n), id(n);
    for (auto &x : a) cin >> x;
    iota(all(id), 0);
    sort(all(id), [&](int i, int j) { return a[i] >= a[j]; }); @fault
    long long s = 0;
    for (int i = 0; i < n; i++) s += 1LL * a[id[i]] * (i + 1);
    cout << s << '\n';
}`,
  },
  {
    name: 'set ordered by <=',
    file: 'points.cpp',
    kind: 'bad-comparator',
    input: '3\n1 2\n1 2\n3 4',
    answer: '2',
    source: String.raw`
#include <bits/stdc++.h>
using namespace std;
struct P {
    int x, y;
    bool operator<(const P &o) const { return tie(x, y) <= tie(o.x, o.y); } @fault
};
int main() {
    int n; scanf("%d", &n);
    set<P> seen;
    for (int i = 0; i < n; i++) {
        P p; scanf("%d%d", &p.x, &p.y);
        seen.insert(p); @fault
    }
    printf("%d\n", (int)seen.size());
}`,
  },
  {
    name: 'tree walk returns to its parent',
    file: 'tree.cpp',
    kind: 'recursion',
    input: formatPath(4),
    answer: '4',
    source: String.raw`
#include <bits/stdc++.h>
using namespace std;
int main() {
    int n; cin >> n;
    vector<vector<int>> g(n + 1);
    for (int i = 1, u, v; i < n; i++) {
        cin >> u >> v;
        g[u].push_back(v), g[v].push_back(u);
    }
    function<int(int)> height = [&](int u) {
        int h = 0;
        for (int v : g[u]) h = max(h, height(v)); @fault
        return h + 1;
    };
    cout << height(1) << '\n';
}`,
  },
  {
    name: 'memo with no case for zero',
    file: 'memo.cpp',
    kind: 'recursion',
    input: '2',
    answer: '2',
    source: `
#include <bits/stdc++.h>
using namespace std;
typedef long long ll;
map<ll, ll> memo;
ll f(ll n) {
    if (n == 1) return 1;
    if (memo.count(n)) return memo[n];
    ll r = f(n / 2) + f(n / 3); @fault
    return memo[n] = r + 1;
}
int main() {
    ll n; cin >> n;
    cout << f(n) << endl;
}`,
  },
  {
    name: 'unite returns nothing',
    file: 'dsu.cpp',
    kind: 'missing-return',
    input: '4 2\n1 2\n3 4',
    answer: '2',
    source: String.raw`
#include <bits/stdc++.h>
using namespace std;
struct DSU {
    vector<int> p;
    DSU(int n) : p(n, -1) {}
    int find(int x) { return p[x] < 0 ? x : p[x] = find(p[x]); }
    bool unite(int a, int b) { @fault
        a = find(a), b = find(b);
        if (a == b) return false;
        p[b] = a;
    } @fault
};
int main() {
    int n, m; cin >> n >> m;
    DSU d(n + 1);
    for (int a, b; m-- && cin >> a >> b;) n -= d.unite(a, b);
    cout << n << '\n';
}`,
  },
  {
    name: 'int solve with no return',
    file: 'solve.cpp',
    kind: 'missing-return',
    input: '2\n1 2\n3 4',
    answer: '3\n7',
    source: String.raw`
#include <bits/stdc++.h>
using namespace std;
#define int long long
#define endl '\n'
int solve() { @fault
    int a, b;
    cin >> a >> b;
    cout << a + b << endl;
} @fault
signed main() {
    int t; cin >> t;
    while (t--) solve();
}`,
  },
  {
    name: 'sum never set',
    file: 'sums.cpp',
    kind: 'uninitialized',
    input: '2\n3\n2 3 7\n2\n1 1',
    answer: '12\n2',
    source: `
#include <iostream>
using namespace std;
int main() {
    int t;
    cin >> t;
    while (t--) {
        int n, x;
        long long sum; @fault
        cin >> n;
        for (int i = 0; i < n; i++) {
            cin >> x;
            sum += x; @fault
        }
        cout << sum << endl;
    }
}`,
  },
  {
    name: 'inversions by two loops',
    file: 'inversions.cpp',
    kind: 'slow',
    input: formatArray(300_000, (index) => 300_000 - index),
    answer: '44999850000',
    source: String.raw`
#include <bits/stdc++.h>
using namespace std;
#define rep(i, a, b) for (int i = (a); i < (b); ++i)
int main() {
    cin.tie(0)->sync_with_stdio(0);
    int n; cin >> n;
    vector<int> a(n);
    rep(i, 0, n) cin >> a[i];
    long long inv = 0;
    rep(i, 0, n) {
        rep(j, 0, i) inv += a[j] > a[i]; @fault
    }
    cout << inv << '\n';
}`,
  },
  {
    name: 'std::lower_bound on a set',
    file: 'successor.cpp',
    kind: 'slow',
    input: formatArray(200_000, (index) => index + 1),
    answer: '0',
    source: String.raw`
#include <bits/stdc++.h>
using namespace std;
#define all(c) (c).begin(), (c).end()
int main() {
    int n; scanf("%d", &n);
    set<int> s;
    int covered = 0;
    for (int i = 0; i < n; i++) {
        int x; scanf("%d", &x);
        auto it = lower_bound(all(s), x); @fault
        if (it != s.end()) covered++;
        s.insert(x);
    }
    printf("%d\n", covered);
}`,
  },
] satisfies FaultyProgram[];
