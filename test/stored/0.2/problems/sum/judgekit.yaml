name: Sum
url: https://example.org/problem/sum
reference: sum.py
generator: gen.sh
validator: { file: val.py, args: "{group}" }
input: |
  a:-100..100 b:-100..100 a!=b
limits: { time: 2s, memory: 256MB }
groups:
  positive: { score: 30, count: 3, input: { a: 1..100, b: 1..100 }, shapes: varied }
  negative: { score: 70, args: ["-100 -1", "{-50..-2} -100"] }
solutions:
  partial/unsigned.py: { score: 30, groups: { positive: AC, negative: [WA, RE] } }
ignore: [weak-tests]
