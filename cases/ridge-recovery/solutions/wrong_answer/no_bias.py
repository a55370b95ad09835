# Fits a model with no bias.
from _steps import fit, print_answers, read_input

penalty, examples, queries = read_input()
w = fit([row[1:] for row in examples], penalty, unpenalised=0)
print_answers([0.0, *w], queries)
