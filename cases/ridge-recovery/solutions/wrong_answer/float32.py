# Keeps the system in single precision.
from array import array

from _steps import fit, print_answers, read_input

penalty, examples, queries = read_input()
print_answers(fit(examples, penalty, store=lambda x: array("f", [x])[0]), queries)
