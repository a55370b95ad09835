# The singular value decomposition of the centred data, which never forms the covariance.
import sys

import numpy as np

n, d, k, *values = map(int, sys.stdin.read().split())
z = np.array(values, dtype=float).reshape(n, d)
z -= z.mean(axis=0)

u, sigma, vt = np.linalg.svd(z, full_matrices=False)
signs = np.array([np.sign(v[np.argmax(np.abs(v) >= np.abs(v).max() - 1e-9)]) for v in vt[:k]])
squares = sigma[:k] ** 2

for block in ([squares / (n - 1), squares / np.sum(z**2)], vt[:k] * signs[:, None], u[:, :k] * sigma[:k] * signs):
    for line in block:
        print(*("%.6f" % value for value in line))
