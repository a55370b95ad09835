// Centres the test rows on their own mean.
#include "steps.h"

int main() {
    Centred data = read_centred();
    data.test = minus(data.test, mean_of(data.test));
    data.print_with(component(data.s));
}
