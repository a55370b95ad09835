// Makes the first entry that is not zero positive.
#include "steps.h"

int main() {
    Centred data = read_centred();
    Vector v = component(data.s);
    size_t first = 0;
    while (fabs(v[first]) < 1e-12) first++;
    data.print_with(scaled(v, v[first] < 0 ? -1 : 1));
}
