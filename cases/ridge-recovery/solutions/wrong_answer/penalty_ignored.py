# Fits by plain least squares.
from _steps import fit, print_answers, read_input

penalty, examples, queries = read_input()
print_answers(fit(examples, 0), queries)
