# Takes a column of the transposed V, where the singular vectors are its rows.
import numpy as np

from _steps import print_answer, ratio_of, read_centred, with_sign_rule

z, test = read_centred()
_, sigma, vt = np.linalg.svd(z)
v = with_sign_rule(vt[:, 0])
print_answer(v, ratio_of(sigma), test @ v)
