// Takes the product of the means from the mean product, which cancels digits under a large offset.
#include "steps.h"

int main() {
    Matrix train = read_rows(), test = read_rows(), s = scatter(train);
    Vector mean = mean_of(train);
    for (size_t p = 0; p < s.size(); p++)
        for (size_t q = 0; q < s.size(); q++) s[p][q] = s[p][q] / train.size() - mean[p] * mean[q];
    Vector v = component(s);
    print_answer(v, ratio(s, v), times(minus(test, mean), v));
}
