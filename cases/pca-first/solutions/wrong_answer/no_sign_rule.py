# Keeps whichever sign the library gives.
import numpy as np

from _steps import print_answer, ratio_of, read_centred

z, test = read_centred()
_, sigma, vt = np.linalg.svd(z)
print_answer(vt[0], ratio_of(sigma), test @ vt[0])
