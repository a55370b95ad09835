// Starts from all ones, which rows that sum to zero send to the zero vector.
#include "steps.h"

int main() {
    print_answer(solve(read_input(), {.starts_from_ones = true}));
}
