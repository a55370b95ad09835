# Trusts eig to put the largest eigenvalue first.
import numpy as np

from _steps import print_answer, read_centred, with_sign_rule

z, test = read_centred()
eigenvalues, eigenvectors = np.linalg.eig(z.T @ z)
v = with_sign_rule(eigenvectors[:, 0].real)
print_answer(v, eigenvalues[0].real / np.sum(z**2), test @ v)
