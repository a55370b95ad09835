// Takes the rows of the matrix whose columns are the eigenvectors.
#include "steps.h"

int main() {
    Input in = read_input(), whole = in;
    whole.k = in.d;
    Matrix columns = solve(whole).components;
    Answer answer = solve(in);
    for (int rank = 0; rank < in.k; rank++) {
        Vector &v = answer.components[rank];
        for (int j = 0; j < in.d; j++) v[j] = columns[j][rank];
        v = divided(v, copysign(1, leading_entry(v)));
    }
    answer.projections = project(in.z, answer.components);
    print_answer(answer);
}
