# Averages the squared errors, which multiplies the penalty by n.
from _steps import fit, print_answers, read_input

penalty, examples, queries = read_input()
print_answers(fit(examples, penalty * len(examples)), queries)
