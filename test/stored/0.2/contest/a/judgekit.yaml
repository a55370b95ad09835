name: A. Sum
url: https://example.org/contest/1/problem/A
limits:
  time: 2500ms
  memory: 256MB
