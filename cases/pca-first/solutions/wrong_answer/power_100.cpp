// Stops after 100 power iterations, too few where the top eigenvalues are close.
#include "steps.h"

int main() {
    Centred data = read_centred();
    data.print_with(power_iteration(data.s, uneven_start(data.s.size()), 100));
}
