// Does not divide by n - 1.
#include "steps.h"

int main() {
    Input in = read_input();
    print_answer(decompose(in, covariance(in, 1)));
}
