# Gauss-Jordan elimination on the normal equations. They are positive definite, so they need no pivoting.
n, d, m, penalty = input().split()
size = int(d) + 1
rows = [[1.0, *map(float, input().split())] for _ in range(int(n))]

system = [[sum(row[p] * row[q] for row in rows) for q in range(size + 1)] for p in range(size)]
for j in range(1, size):
    system[j][j] += float(penalty)
for step in range(size):
    pivot_row = [entry / system[step][step] for entry in system[step]]
    system = [[entry - row[step] * above for entry, above in zip(row, pivot_row)] for row in system]
    system[step] = pivot_row
bias, *weights = (row[-1] for row in system)

for _ in range(int(m)):
    *x, y = input().split()
    weight = weights[x.index("?")]
    rest = float(y) - bias - sum(w * float(word) for w, word in zip(weights, x) if word != "?")
    print("NA" if abs(weight) < 1e-10 else f"{rest / weight:.4f}")
