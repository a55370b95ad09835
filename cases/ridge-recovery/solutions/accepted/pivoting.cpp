// Gaussian elimination on the normal equations, with partial pivoting.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <utility>

const int MAX_WIDTH = 8;

// Reads 1, the features and y, with 0 for a missing feature, and gives that feature's place.
int read_row(double *row, int d) {
    int missing = 0;
    row[0] = 1;
    for (int j = 1; j <= d + 1; j++) {
        char word[32];
        scanf("%31s", word);
        row[j] = atof(word);
        if (word[0] == '?') missing = j;
    }
    return missing;
}

int main() {
    int n, d, m;
    double lambda, row[MAX_WIDTH], a[MAX_WIDTH][MAX_WIDTH] = {}, w[MAX_WIDTH];
    scanf("%d %d %d %lf", &n, &d, &m, &lambda);
    while (n--) {
        read_row(row, d);
        for (int p = 0; p <= d; p++)
            for (int q = 0; q <= d + 1; q++) a[p][q] += row[p] * row[q];
    }
    for (int j = 1; j <= d; j++) a[j][j] += lambda;

    for (int step = 0; step <= d; step++) {
        for (int p = step + 1; p <= d; p++)
            if (fabs(a[p][step]) > fabs(a[step][step])) std::swap(a[p], a[step]);
        for (int p = step + 1; p <= d; p++) {
            double factor = a[p][step] / a[step][step];
            for (int q = step; q <= d + 1; q++) a[p][q] -= factor * a[step][q];
        }
    }
    for (int p = d; p >= 0; p--) {
        w[p] = a[p][d + 1];
        for (int q = p + 1; q <= d; q++) w[p] -= a[p][q] * w[q];
        w[p] /= a[p][p];
    }

    while (m--) {
        int k = read_row(row, d);
        double rest = row[d + 1];
        for (int j = 0; j <= d; j++) rest -= w[j] * row[j];
        if (fabs(w[k]) < 1e-10) puts("NA");
        else printf("%.4f\n", rest / w[k]);
    }
    return 0;
}
