# competitive-verifier: PROBLEM https://example.org/problem/sum
print(sum(map(int, input().split())))
