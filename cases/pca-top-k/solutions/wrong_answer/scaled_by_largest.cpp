// Scales each eigenvector by its largest entry, not to unit length.
#include "steps.h"

int main() {
    Input in = read_input();
    Answer answer = solve(in);
    for (Vector &v : answer.components) v = divided(v, leading_entry(v));
    answer.projections = project(in.z, answer.components);
    print_answer(answer);
}
