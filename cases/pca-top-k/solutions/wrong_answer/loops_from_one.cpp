// Fills the covariance from index 1, which drops the first feature.
#include "steps.h"

int main() {
    Input in = read_input();
    Matrix c(in.d, Vector(in.d));
    for (const Vector &row : in.z)
        for (int p = 1; p < in.d; p++)
            for (int q = 1; q < in.d; q++) c[p][q] += row[p] * row[q] / (in.n - 1);
    print_answer(decompose(in, c));
}
