name: C. Guess
url: https://example.org/contest/1/problem/C
limits:
  time: 2500ms
  memory: 256MB
interactive: true
# To judge it, add "interactor: FILE". Each samples/*.in is then that program's input.
# They are as the statement shows them, so they may need rewriting.
