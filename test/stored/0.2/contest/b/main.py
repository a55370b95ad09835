open("paint.out", "w").write(str(sum(map(int, open("paint.in").read().split()))))
