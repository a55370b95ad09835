# Forgets that the bias comes first, and divides by the weight before the right one.
from _steps import fit, print_answers, read_input

penalty, examples, queries = read_input()
print_answers(fit(examples, penalty), queries, weight_index=lambda k: k - 1)
