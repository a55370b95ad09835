// Divides E1 by n - 1, but E by n.
#include "steps.h"

int main() {
    Centred data = read_centred();
    Vector v = component(data.s);
    double n = data.z.size(), e1 = eigenvalue(data.s, v) / (n - 1), e = trace(data.s) / n;
    print_answer(v, e1 / e, times(data.test, v));
}
