"""The steps of a right solution. Each program beside this file gets one of them wrong."""


def read_input():
    """Gives the penalty, the examples and the queries. A row is 1, the features and y; a missing feature is None."""
    n, _, m, penalty = map(float, input().split())
    rows = [[1.0] + [None if word == "?" else float(word) for word in input().split()] for _ in range(int(n + m))]
    return penalty, rows[: int(n)], rows[int(n) :]


def fit(examples, penalty, unpenalised=1, store=float):
    """Gives the bias and the weights. The first `unpenalised` columns are free, and `store` rounds each result."""
    size = len(examples[0]) - 1
    columns = list(zip(*examples))
    a = [[store(sum(x * y for x, y in zip(left, right))) for right in columns] for left in columns[:size]]
    for j in range(unpenalised, size):
        a[j][j] = store(a[j][j] + penalty)
    for step in range(size):
        # A mistake may make the system singular. Any pivot then lets the program go on to its wrong answer.
        a[step][step] = a[step][step] or 1.0
        for p in range(size):
            factor = a[p][step] / a[step][step] if p != step else 0
            a[p] = [store(x - factor * y) for x, y in zip(a[p], a[step])]
    return [store(a[j][-1] / a[j][j]) for j in range(size)]


def is_zero(weight):
    return abs(weight) < 1e-10


def print_answers(w, queries, is_lost=is_zero, weight_index=lambda k: k):
    for query in queries:
        weight = w[weight_index(query.index(None))]
        rest = query[-1] - sum(a * x for a, x in zip(w, query) if x is not None)
        print("NA" if is_lost(weight) else "%.4f" % (rest / weight if weight else float("inf")))
