# The ratio comes from the sum of the squared singular values, and a plain argmax picks the sign.
import json

import numpy as np

rows = {key: np.array(value, dtype=float) for key, value in json.loads(input()).items()}
mu = rows["train"].mean(axis=0)
_, s, vt = np.linalg.svd(rows["train"] - mu)
v = vt[0] if vt[0][np.abs(vt[0]).argmax()] > 0 else -vt[0]

ratio = s[0] ** 2 / np.sum(s**2)
component = ",".join(map("{:.6f}".format, v))
proj = ",".join(map("{:.6f}".format, (rows["test"] - mu) @ v))
print(f'{{"component":[{component}],"ratio":{ratio:.6f},"proj":[{proj}]}}')
