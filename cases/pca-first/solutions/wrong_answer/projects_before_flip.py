# Projects first, and applies the sign rule afterwards.
import numpy as np

from _steps import print_answer, ratio_of, read_centred, with_sign_rule

z, test = read_centred()
_, sigma, vt = np.linalg.svd(z)
proj = test @ vt[0]
print_answer(with_sign_rule(vt[0]), ratio_of(sigma), proj)
