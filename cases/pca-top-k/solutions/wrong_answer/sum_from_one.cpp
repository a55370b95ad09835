// Starts the sum for the trace at 1.
#include "steps.h"

int main() {
    Input in = read_input();
    Matrix c = covariance(in, in.n - 1);
    Answer answer = decompose(in, c);
    answer.trace = 1;
    for (int j = 0; j < in.d; j++) answer.trace += c[j][j];
    print_answer(answer);
}
