// Power iteration with deflation. Squaring the matrix 24 times does the work of 16 million steps, and needs no start vector.
#include <cmath>
#include <cstdio>
#include <cstring>

const int MAX_ROWS = 20, MAX_COLUMNS = 10;
using Square = double[MAX_COLUMNS][MAX_COLUMNS];

double dot(const double *a, const double *b, int length) {
    double sum = 0;
    for (int i = 0; i < length; i++) sum += a[i] * b[i];
    return sum;
}

double trace(const Square matrix, int d) {
    double sum = 0;
    for (int j = 0; j < d; j++) sum += matrix[j][j];
    return sum;
}

// The powers tend to a multiple of v times its transpose. The row with the largest diagonal entry is then
// a multiple of v whose largest entry is positive, as the sign rule asks.
void find_top_eigenvector(const Square c, int d, double *v) {
    Square power, next;
    memcpy(power, c, sizeof power);
    for (int round = 0; round < 24; round++) {
        double size = trace(power, d);
        for (int p = 0; p < d; p++)
            for (int q = 0; q < d; q++) next[p][q] = dot(power[p], power[q], d) / (size * size);
        memcpy(power, next, sizeof power);
    }
    int top = 0;
    for (int j = 1; j < d; j++)
        if (power[j][j] > power[top][top]) top = j;
    for (int j = 0; j < d; j++) v[j] = power[top][j] / sqrt(dot(power[top], power[top], d));
}

void print_line(const double *values, int count, double divisor = 1) {
    for (int i = 0; i < count; i++) printf("%.6f%c", values[i] / divisor, i + 1 < count ? ' ' : '\n');
}

int main() {
    int n, d, k;
    double z[MAX_ROWS][MAX_COLUMNS], sums[MAX_COLUMNS] = {};
    scanf("%d %d %d", &n, &d, &k);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < d; j++) {
            scanf("%lf", &z[i][j]);
            sums[j] += z[i][j];
        }

    Square c = {}, components;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < d; j++) z[i][j] -= sums[j] / n;
        for (int p = 0; p < d; p++)
            for (int q = 0; q < d; q++) c[p][q] += z[i][p] * z[i][q] / (n - 1);
    }

    double total = trace(c, d), eigenvalues[MAX_COLUMNS], line[MAX_COLUMNS];
    for (int rank = 0; rank < k; rank++) {
        double *v = components[rank];
        find_top_eigenvector(c, d, v);
        for (int j = 0; j < d; j++) line[j] = dot(c[j], v, d);
        eigenvalues[rank] = dot(line, v, d);
        for (int p = 0; p < d; p++)
            for (int q = 0; q < d; q++) c[p][q] -= eigenvalues[rank] * (v[p] * v[q]);
    }

    print_line(eigenvalues, k);
    print_line(eigenvalues, k, total);
    for (int rank = 0; rank < k; rank++) print_line(components[rank], d);
    for (int i = 0; i < n; i++) {
        for (int rank = 0; rank < k; rank++) line[rank] = dot(z[i], components[rank], d);
        print_line(line, k);
    }
    return 0;
}
