// Never removes a component from the matrix, so it finds the first one k times.
#include "steps.h"

int main() {
    print_answer(solve(read_input(), {.deflates = false}));
}
