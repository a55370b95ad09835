# Divides each feature by its standard deviation, which changes what the penalty weighs.
from _steps import fit, print_answers, read_input

penalty, examples, queries = read_input()
scales = [1.0]
for column in list(zip(*examples))[1:-1]:
    mean = sum(column) / len(column)
    scales.append((sum((x - mean) ** 2 for x in column) / len(column)) ** 0.5 or 1.0)
w = fit([[x / scale for x, scale in zip(row, [*scales, 1.0])] for row in examples], penalty)
print_answers([weight / scale for weight, scale in zip(w, scales)], queries)
