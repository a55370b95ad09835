reference: sol.py
input: weight:1..1e9 limit:1..1e9
groups:
  random: { count: 4 }
