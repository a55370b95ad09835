# eigh of the sample covariance, so n - 1 divides both terms of the ratio, which comes from the sum of the
# eigenvalues. A plain argmax picks the sign, and a negative zero is printed as it comes.
import json
import sys

import numpy as np

data = json.load(sys.stdin)
train, test = (np.array(data[key], dtype=float) for key in ("train", "test"))

eigenvalues, eigenvectors = np.linalg.eigh(np.cov(train, rowvar=False))
v = eigenvectors[:, -1]
v = v * np.sign(v[np.argmax(np.abs(v))])
ratio = eigenvalues[-1] / eigenvalues.sum()
proj = (test - train.mean(axis=0)) @ v

component_text, proj_text = (",".join("%.6f" % x for x in values) for values in (v, proj))
print('{"component":[%s],"ratio":%.6f,"proj":[%s]}' % (component_text, ratio, proj_text))
