// Jacobi rotations of the sample covariance, so n - 1 divides both terms of the ratio.
// judgekit-groups: sign-ties
#include <cmath>
#include <cstdio>

const int MAX_ROWS = 19, MAX_COLUMNS = 9;

// Reads the next list of lists, and gives its number of rows.
int read_rows(double rows[][MAX_COLUMNS], int &columns) {
    int count = 0;
    char next;
    scanf("%*[^[][");
    do {
        scanf(" [");
        columns = 0;
        do scanf("%lf %c", &rows[count][columns++], &next);
        while (next == ',');
        count++;
        scanf(" %c", &next);
    } while (next == ',');
    return count;
}

void turn(double &x, double &y, double angle) {
    double turned = cos(angle) * x + sin(angle) * y;
    y = cos(angle) * y - sin(angle) * x;
    x = turned;
}

int main() {
    double train[MAX_ROWS][MAX_COLUMNS], test[MAX_ROWS][MAX_COLUMNS];
    int d, n = read_rows(train, d), m = read_rows(test, d);

    double mean[MAX_COLUMNS] = {}, cov[MAX_COLUMNS][MAX_COLUMNS] = {}, axes[MAX_COLUMNS][MAX_COLUMNS] = {};
    for (int j = 0; j < d; j++) {
        for (int i = 0; i < n; i++) mean[j] += train[i][j];
        mean[j] /= n;
    }
    double trace = 0;
    for (int p = 0; p < d; p++) {
        for (int q = 0; q < d; q++)
            for (int i = 0; i < n; i++) cov[p][q] += (train[i][p] - mean[p]) * (train[i][q] - mean[q]) / (n - 1);
        trace += cov[p][p];
        axes[p][p] = 1;
    }

    for (int sweep = 0; sweep < 30; sweep++)
        for (int p = 0; p < d; p++)
            for (int q = p + 1; q < d; q++) {
                if (fabs(cov[p][q]) <= 1e-18 * trace) continue;
                double angle = atan(2 * cov[p][q] / (cov[p][p] - cov[q][q])) / 2;
                for (int i = 0; i < d; i++) turn(cov[p][i], cov[q][i], angle);
                for (int i = 0; i < d; i++) turn(cov[i][p], cov[i][q], angle);
                for (int i = 0; i < d; i++) turn(axes[p][i], axes[q][i], angle);
                cov[p][q] = cov[q][p] = 0;
            }

    int top = 0, leader = 0;
    for (int j = 1; j < d; j++)
        if (cov[j][j] > cov[top][top]) top = j;
    double *v = axes[top], largest = 0;
    for (int j = 0; j < d; j++) largest = fmax(largest, fabs(v[j]));
    while (fabs(v[leader]) < largest - 1e-9) leader++;
    double sign = v[leader] < 0 ? -1 : 1;

    for (int j = 0; j < d; j++) printf(j ? ",%.6f" : "{\"component\":[%.6f", sign * v[j]);
    printf("],\"ratio\":%.6f,\"proj\":[", cov[top][top] / trace);
    for (int i = 0; i < m; i++) {
        double projection = 0;
        for (int j = 0; j < d; j++) projection += (test[i][j] - mean[j]) * sign * v[j];
        printf(i ? ",%.6f" : "%.6f", projection);
    }
    puts("]}");
    return 0;
}
