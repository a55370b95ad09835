// Drops a training row that it has seen before.
#include "steps.h"

int main() {
    Matrix train;
    for (const Vector &row : read_rows()) {
        bool is_new = true;
        for (const Vector &kept : train) is_new = is_new && kept != row;
        if (is_new) train.push_back(row);
    }
    Centred data(train, read_rows(), mean_of(train));
    data.print_with(component(data.s));
}
