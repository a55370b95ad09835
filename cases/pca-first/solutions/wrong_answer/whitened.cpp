// Scales the projections to unit variance.
#include "steps.h"

int main() {
    Centred data = read_centred();
    Vector v = component(data.s);
    double deviation = sqrt(eigenvalue(data.s, v) / data.z.size());
    print_answer(v, ratio(data.s, v), scaled(times(data.test, v), 1 / deviation));
}
