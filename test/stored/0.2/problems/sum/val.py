import sys

a, b = map(int, input().split())
assert sys.argv[1] != 'negative' or max(a, b) < 0
