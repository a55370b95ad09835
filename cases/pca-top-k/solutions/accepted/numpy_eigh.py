# eigh of the sample covariance. A plain argmax picks each sign.
import numpy as np

n, d, k = map(int, input().split())
x = np.array([input().split() for _ in range(n)], dtype=float)

covariance = np.cov(x, rowvar=False)
eigenvalues, eigenvectors = np.linalg.eigh(covariance)
largest = eigenvalues[::-1][:k]
components = np.array([v * np.sign(v[np.abs(v).argmax()]) for v in eigenvectors.T[::-1][:k]])

for line in [largest, largest / covariance.trace(), *components, *((x - x.mean(axis=0)) @ components.T)]:
    print(" ".join(f"{value:.6f}" for value in line))
