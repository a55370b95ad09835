# Least squares on the examples with one more row for each weight, which stands for its penalty.
import sys

import numpy as np

header, *lines = (line.split() for line in sys.stdin)
n, d, penalty = int(header[0]), int(header[1]), float(header[3])
examples = np.hstack([np.ones((n, 1)), np.array(lines[:n], dtype=float)])
augmented = np.vstack([examples, np.sqrt(penalty) * np.eye(d, d + 2, 1)])

bias, *w = np.linalg.lstsq(augmented[:, :-1], augmented[:, -1], rcond=None)[0]

for *x, y in lines[n : n + int(header[2])]:
    k = x.index("?")
    x[k] = 0
    print("NA" if abs(w[k]) < 1e-10 else "%.4f" % ((float(y) - bias - np.array(x, dtype=float) @ w) / w[k]))
