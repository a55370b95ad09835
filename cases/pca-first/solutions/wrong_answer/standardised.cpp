// Divides each column by its standard deviation.
#include "steps.h"

int main() {
    Centred data = read_centred();
    for (size_t j = 0; j < data.s.size(); j++) {
        double deviation = data.s[j][j] > 0 ? sqrt(data.s[j][j] / data.z.size()) : 1;
        for (Vector &row : data.z) row[j] /= deviation;
        for (Vector &row : data.test) row[j] /= deviation;
    }
    data.s = scatter(data.z);
    data.print_with(component(data.s));
}
