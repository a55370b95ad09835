name: Twice
grader: { c: [grader.c] }
compileFlags: -DFACTOR=2
