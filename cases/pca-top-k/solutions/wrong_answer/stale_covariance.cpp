// Never clears the sum between entries of the covariance.
#include "steps.h"

int main() {
    Input in = read_input();
    Matrix c(in.d, Vector(in.d));
    double sum = 0;
    for (int p = 0; p < in.d; p++)
        for (int q = p; q < in.d; q++) {
            for (const Vector &row : in.z) sum += row[p] * row[q];
            c[p][q] = c[q][p] = sum / (in.n - 1);
        }
    print_answer(decompose(in, c));
}
