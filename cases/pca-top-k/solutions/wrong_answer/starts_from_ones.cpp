// Starts from all ones, which rows that sum to zero send to the zero vector.
#include "steps.h"

int main() {
    Input in = read_input();
    // It divides by n - 1 last, so no rounding noise rescues the iteration.
    Answer answer = decompose(in, covariance(in, 1), {.starts_from_ones = true});
    answer.eigenvalues = divided(answer.eigenvalues, in.n - 1);
    answer.trace /= in.n - 1;
    print_answer(answer);
}
