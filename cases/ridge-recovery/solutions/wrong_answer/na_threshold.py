# Takes any weight below 1e-3 for zero.
from _steps import fit, print_answers, read_input

penalty, examples, queries = read_input()
print_answers(fit(examples, penalty), queries, is_lost=lambda weight: abs(weight) < 1e-3)
