// Cuts off the seventh decimal, where it should round.
#include "steps.h"

int main() {
    Centred data = read_centred();
    Vector v = component(data.s), proj = times(data.test, v);
    double share = ratio(data.s, v);
    auto cut = [](double x) { return trunc(x * 1e6) / 1e6; };
    for (double &x : v) x = cut(x);
    for (double &x : proj) x = cut(x);
    print_answer(v, cut(share), proj);
}
