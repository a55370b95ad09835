name: B. Paint
url: https://example.org/contest/1/problem/B
limits:
  time: 2500ms
  memory: 256MB
files:
  input: paint.in
  output: paint.out
