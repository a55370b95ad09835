// Indexes the row by the component's number, not by the feature's.
#include "steps.h"

int main() {
    Input in = read_input();
    Answer answer = solve(in);
    for (int i = 0; i < in.n; i++)
        for (int rank = 0; rank < in.k; rank++) {
            double sum = 0;
            for (int j = 0; j < in.d; j++) sum += in.z[i][rank] * answer.components[rank][j];
            answer.projections[i][rank] = sum;
        }
    print_answer(answer);
}
