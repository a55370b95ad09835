// Projects on the component as it is printed.
#include "steps.h"

int main() {
    Centred data = read_centred();
    Vector v = component(data.s);
    double share = ratio(data.s, v);
    for (double &x : v) x = round(x * 1e6) / 1e6;
    print_answer(v, share, times(data.test, v));
}
