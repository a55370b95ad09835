# Works in single precision.
import numpy as np

from _steps import print_answer, ratio_of, read_centred, with_sign_rule

z, test = read_centred(np.float32)
_, sigma, vt = np.linalg.svd(z)
v = with_sign_rule(vt[0])
print_answer(v, ratio_of(sigma), test @ v)
