// Starts from all ones, and iterates until the vector settles. On rows that sum to zero the vector becomes
// zero and then NaN, which never settles.
#include <cmath>
#include <cstdio>

int n, d, k;
double z[20][10], c[10][10], components[10][10], eigenvalues[10], trace;
// Keeps the compiler from reasoning about a loop that has no effect.
volatile long steps;

// Multiplies v by c, scales it to unit length with its largest entry positive, and gives the distance moved.
double iterate(double *v, double &eigenvalue) {
    double next[10] = {}, squares = 0, leader = 0, moved = 0;
    for (int p = 0; p < d; p++) {
        for (int q = 0; q < d; q++) next[p] += c[p][q] * v[q];
        squares += next[p] * next[p];
        if (fabs(next[p]) > fabs(leader)) leader = next[p];
    }
    eigenvalue = sqrt(squares);
    for (int p = 0; p < d; p++) {
        next[p] /= copysign(eigenvalue, leader);
        moved += fabs(next[p] - v[p]);
        v[p] = next[p];
    }
    return moved;
}

int main() {
    scanf("%d %d %d", &n, &d, &k);
    for (int i = 0; i < n * d; i++) scanf("%lf", &z[i / d][i % d]);
    for (int p = 0; p < d; p++) {
        double sum = 0;
        for (int i = 0; i < n; i++) sum += z[i][p];
        for (int i = 0; i < n; i++) z[i][p] -= sum / n;
        for (int q = 0; q <= p; q++) {
            for (int i = 0; i < n; i++) c[p][q] += z[i][p] * z[i][q];
            c[q][p] = c[p][q];
        }
        trace += c[p][p];
    }

    for (int rank = 0; rank < k; rank++) {
        double *v = components[rank];
        for (int j = 0; j < d; j++) v[j] = 1;
        while (!(iterate(v, eigenvalues[rank]) < 1e-14)) steps = steps + 1;
        for (int i = 0; i < d * d; i++) c[i / d][i % d] -= eigenvalues[rank] * v[i / d] * v[i % d];
    }

    const double divisors[] = {n - 1.0, trace};
    for (double divisor : divisors)
        for (int rank = 0; rank < k; rank++) printf("%.6f%c", eigenvalues[rank] / divisor, " \n"[rank + 1 == k]);
    for (int i = 0; i < k * d; i++) printf("%.6f%c", components[i / d][i % d], " \n"[(i + 1) % d == 0]);
    for (int i = 0; i < n * k; i++) {
        double projection = 0;
        for (int j = 0; j < d; j++) projection += z[i / k][j] * components[i % k][j];
        printf("%.6f%c", projection, " \n"[(i + 1) % k == 0]);
    }
}
