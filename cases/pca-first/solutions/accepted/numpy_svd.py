# The singular value decomposition of the centred rows.
# judgekit-groups: sign-ties
import json
import sys

import numpy as np


def show(values):
    return ",".join(f"{value:.6f}" for value in values)


data = json.load(sys.stdin)
train = np.array(data["train"], dtype=float)
test = np.array(data["test"], dtype=float)

mean = train.mean(axis=0)
centred = train - mean
_, sigma, vt = np.linalg.svd(centred, full_matrices=False)
v = vt[0]
if v[np.argmax(np.abs(v) >= np.abs(v).max() - 1e-9)] < 0:
    v = -v
ratio = sigma[0] ** 2 / (centred**2).sum()
proj = (test - mean) @ v

print(f'{{"component":[{show(v)}],"ratio":{ratio:.6f},"proj":[{show(proj)}]}}')
