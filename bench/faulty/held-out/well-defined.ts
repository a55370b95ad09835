import type { FaultyProgram } from '../program.ts';

export default [
  {
    name: 'splitmix hash, pairs counted twice',
    file: 'pairs.cpp',
    kind: null,
    input: '4 5\n1 2 3 4',
    answer: '2',
    source: String.raw`
#include <bits/stdc++.h>
using namespace std;
struct Hash {
    size_t operator()(uint64_t x) const {
        x += 0x9e3779b97f4a7c15;
        x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
        return x ^ (x >> 31);
    }
};
int main() {
    int n, k; cin >> n >> k;
    int *a = new int[n];
    unordered_map<long long, int, Hash> cnt;
    for (int i = 0; i < n; i++) cin >> a[i], cnt[a[i]]++;
    long long ans = 0;
    for (int i = 0; i < n; i++) ans += cnt[k - a[i]];
    cout << ans << '\n';
}`,
  },
  {
    name: 'floating mean of nothing',
    file: 'passed.c',
    kind: null,
    input: '2\n10 20',
    answer: '0.00',
    source: String.raw`
#include <stdio.h>
int main(void) {
    int n, x, passed = 0;
    double sum = 0;
    scanf("%d", &n);
    while (n--) {
        scanf("%d", &x);
        if (x >= 60) sum += x, passed++;
    }
    printf("%.2f\n", sum / passed);
    return 0;
}`,
  },
  {
    name: 'wrapping hash, palindrome in mixed case',
    file: 'palindrome.rs',
    kind: null,
    input: 'Racecaracecaracecar',
    answer: 'Yes',
    source: `
fn hash<I: Iterator<Item = u8>>(bytes: I) -> u64 {
    bytes.fold(0u64, |h, b| h.wrapping_mul(1_000_003).wrapping_add(b as u64))
}

fn main() {
    let mut s = String::new();
    std::io::stdin().read_line(&mut s).unwrap();
    let s = s.trim();
    println!("{}", if hash(s.bytes()) == hash(s.bytes().rev()) { "Yes" } else { "No" });
}`,
  },
] satisfies FaultyProgram[];
