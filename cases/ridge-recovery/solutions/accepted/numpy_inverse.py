# The textbook formula, with an explicit inverse.
import numpy as np

n, d, m, penalty = map(float, input().split())
table = np.array([["1", *input().replace("?", "nan").split()] for _ in range(int(n + m))], dtype=float)
z, y = table[: int(n), :-1], table[: int(n), -1]

w = np.linalg.inv(z.T @ z + np.diag([0] + [penalty] * int(d))) @ z.T @ y

for *features, target in table[int(n) :]:
    weight = w[np.isnan(features).argmax()]
    print("NA" if abs(weight) < 1e-10 else f"{(target - np.nan_to_num(features) @ w) / weight:.4f}")
