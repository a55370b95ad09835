// Never subtracts the mean.
#include "steps.h"

int main() {
    Matrix train = read_rows(), test = read_rows(), s = scatter(train);
    Vector v = component(s);
    print_answer(v, ratio(s, v), times(test, v));
}
