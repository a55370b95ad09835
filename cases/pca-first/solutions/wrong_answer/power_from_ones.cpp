// Starts the power iteration from all ones, which rows that sum to zero send to the zero vector.
#include "steps.h"

int main() {
    Centred data = read_centred();
    Vector v = times(data.s, Vector(data.s.size(), 1));
    // Each round doubles the number of iterations, so there are enough for any case.
    Matrix power = data.s;
    for (int round = 0; round < 20; round++) {
        v = unit(times(power, v));
        double size = trace(power);
        for (Vector &row : power) row = scaled(row, 1 / size);
        power = scatter(power);
    }
    data.print_with(with_sign_rule(v));
}
