// Prints 6 significant digits, as cout does, not 6 decimals.
#include "steps.h"

int main() {
    print_answer(solve(read_input()), "%.6g");
}
