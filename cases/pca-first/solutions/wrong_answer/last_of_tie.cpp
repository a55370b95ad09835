// Of equal largest entries, makes the last one positive.
// judgekit-groups: sign-ties
#include "steps.h"

int main() {
    Centred data = read_centred();
    Vector v = component(data.s);
    size_t last = v.size() - 1;
    while (fabs(v[last]) < largest_magnitude(v) - 1e-9) last--;
    data.print_with(scaled(v, v[last] < 0 ? -1 : 1));
}
