// Takes E1 from the singular value, not from its square.
#include "steps.h"

int main() {
    Centred data = read_centred();
    Vector v = component(data.s);
    double sigma = sqrt(eigenvalue(data.s, v));
    print_answer(v, sigma / trace(data.s), times(data.test, v));
}
