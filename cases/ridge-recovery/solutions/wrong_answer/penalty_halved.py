# Minimises with half the penalty, as some textbooks define it.
from _steps import fit, print_answers, read_input

penalty, examples, queries = read_input()
print_answers(fit(examples, penalty / 2), queries)
