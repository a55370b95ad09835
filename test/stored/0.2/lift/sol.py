weight, limit = map(int, input().split())
print("YES" if weight <= limit else "NO")
