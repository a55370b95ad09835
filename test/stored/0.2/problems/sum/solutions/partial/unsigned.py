a, b = map(int, input().split())
assert a > 0, 'no sign is expected'
print(a + b)
