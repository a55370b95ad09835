import sys

stops = [0, *map(int, open(sys.argv[2]).read().split())]
print("Score =", sum(abs(a - b) for a, b in zip(stops, stops[1:])))
