# Leaves the numbers to json.dumps, which prints 1.0 for 1.000000.
import json

import numpy as np

from _steps import ratio_of, read_centred, with_sign_rule

z, test = read_centred()
_, sigma, vt = np.linalg.svd(z)
v = with_sign_rule(vt[0])
answer = {"component": v, "ratio": ratio_of(sigma), "proj": test @ v}
print(json.dumps({key: np.round(value, 6).tolist() for key, value in answer.items()}, separators=(",", ":")))
