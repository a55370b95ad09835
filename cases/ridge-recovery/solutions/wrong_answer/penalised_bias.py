# Penalises the bias along with the weights.
from _steps import fit, print_answers, read_input

penalty, examples, queries = read_input()
print_answers(fit(examples, penalty, unpenalised=0), queries)
