// Stops iterating once the vector changes by less than 1e-3.
#include "steps.h"

int main() {
    print_answer(solve(read_input(), {.tolerance = 1e-3}));
}
