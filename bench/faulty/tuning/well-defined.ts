import type { FaultyProgram } from '../program.ts';

export default [
  {
    name: 'leaked list, printed backwards',
    file: 'list.cpp',
    kind: null,
    input: '3\n1 2 3',
    answer: '1 2 3',
    source: String.raw`
#include <bits/stdc++.h>
using namespace std;
struct Node { int v; Node *next; };
int main() {
    int n; cin >> n;
    Node *head = nullptr;
    while (n--) {
        int x; cin >> x;
        head = new Node{x, head};
    }
    for (; head; head = head->next) cout << head->v << (head->next ? ' ' : '\n');
}`,
  },
  {
    name: 'wrapping hash, last window missed',
    file: 'hash.cpp',
    kind: null,
    input: 'abcdefghijklmnopqrstuvwxyz 20',
    answer: '7',
    source: `
#include <bits/stdc++.h>
using namespace std;
typedef unsigned long long ull;
int main() {
    string s; int k; cin >> s >> k;
    int n = s.size();
    vector<ull> h(n + 1), p(n + 1, 1);
    for (int i = 0; i < n; i++) h[i + 1] = h[i] * 131 + s[i], p[i + 1] = p[i] * 131;
    set<ull> seen;
    for (int i = 0; i + k < n; i++) seen.insert((h[i + k] - h[i] * p[k]) << 1);
    cout << seen.size() << endl;
}`,
  },
  {
    name: 'slope of a vertical line',
    file: 'slope.cpp',
    kind: null,
    input: '1 1 1 5',
    answer: 'vertical',
    source: String.raw`
#include <bits/stdc++.h>
using namespace std;
struct Pt { double x, y; };
istream &operator>>(istream &in, Pt &p) { return in >> p.x >> p.y; }
int main() {
    Pt a, b;
    cin >> a >> b;
    double k = (b.y - a.y) / (b.x - a.x);
    cout << fixed << setprecision(6) << k << '\n';
}`,
  },
  {
    name: 'unsigned difference and a leak',
    file: 'stock.c',
    kind: null,
    input: '2\n3 5',
    answer: '-2',
    source: String.raw`
#include <stdio.h>
#include <stdlib.h>
int main(void) {
    int n;
    scanf("%d", &n);
    unsigned *a = malloc(n * sizeof *a);
    for (int i = 0; i < n; i++) scanf("%u", a + i);
    unsigned left = a[0];
    for (int i = 1; i < n; i++) left -= a[i];
    printf("%u\n", left);
    return 0;
}`,
  },
  {
    name: 'greedy coins',
    file: 'coins.cpp',
    kind: null,
    input: '3 6\n1 3 4',
    answer: '2',
    source: String.raw`
#include <bits/stdc++.h>
using namespace std;
#define rall(v) v.rbegin(), v.rend()
int main() {
    int n, x, used = 0;
    cin >> n >> x;
    vector<int> c(n);
    for (auto &v : c) cin >> v;
    sort(rall(c));
    for (int i = 0; i < c.size(); i++) used += x / c[i], x %= c[i];
    cout << used << '\n';
}`,
  },
  {
    name: 'numbers sorted as text',
    file: 'median.py',
    kind: null,
    input: '3\n10 9 100',
    answer: '10',
    source: `
import sys
input = sys.stdin.readline

def main():
    n = int(input())
    a = input().split()
    a.sort()
    print(a[n // 2])

main()`,
  },
] satisfies FaultyProgram[];
