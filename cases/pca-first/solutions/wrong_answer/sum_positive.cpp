// Makes the sum of the entries positive.
#include "steps.h"

int main() {
    Centred data = read_centred();
    Vector v = component(data.s);
    double sum = dot(v, Vector(v.size(), 1));
    data.print_with(scaled(v, sum < 0 ? -1 : 1));
}
