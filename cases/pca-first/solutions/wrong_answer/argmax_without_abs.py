# Looks at the greatest entry, not at the entry of greatest magnitude.
import numpy as np

from _steps import print_answer, ratio_of, read_centred

z, test = read_centred()
_, sigma, vt = np.linalg.svd(z)
v = vt[0] if vt[0][np.argmax(vt[0])] > 0 else -vt[0]
print_answer(v, ratio_of(sigma), test @ v)
