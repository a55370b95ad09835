# Reads the penalty as an integer.
from _steps import fit, print_answers, read_input

penalty, examples, queries = read_input()
print_answers(fit(examples, int(penalty)), queries)
