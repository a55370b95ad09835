# The ratio comes from the sum of the squared singular values, and a plain argmax picks the sign.
import json

import numpy as np

rows = {key: np.array(value, dtype=float) for key, value in json.loads(input()).items()}
mu = rows["train"].mean(axis=0)
_, s, vt = np.linalg.svd(rows["train"] - mu)
v = vt[0] if vt[0][np.abs(vt[0]).argmax()] > 0 else -vt[0]

answer = {"component": v, "ratio": s[0] ** 2 / np.sum(s**2), "proj": (rows["test"] - mu) @ v}
style = {"separator": ",", "max_line_width": 10**6, "formatter": {"float": "{:.6f}".format}}
print("{" + ",".join(f'"{key}":{np.array2string(np.array(value), **style)}' for key, value in answer.items()) + "}")
