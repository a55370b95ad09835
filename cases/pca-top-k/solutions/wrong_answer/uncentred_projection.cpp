// Projects the rows as they were given.
#include "steps.h"

int main() {
    Input in = read_input();
    Answer answer = solve(in);
    answer.projections = project(in.x, answer.components);
    print_answer(answer);
}
