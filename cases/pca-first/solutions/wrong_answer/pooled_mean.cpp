// Centres on the mean of the training and test rows together.
#include "steps.h"

int main() {
    Matrix train = read_rows(), test = read_rows(), all = train;
    for (const Vector &row : test) all.push_back(row);
    Centred data(train, test, mean_of(all));
    data.print_with(component(data.s));
}
