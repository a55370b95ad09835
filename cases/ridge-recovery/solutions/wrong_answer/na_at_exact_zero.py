# Prints NA only for a weight of exactly zero, which rounding seldom leaves.
from _steps import fit, print_answers, read_input

penalty, examples, queries = read_input()
print_answers(fit(examples, penalty), queries, is_lost=lambda weight: weight == 0)
