int twice(int n) { return FACTOR * n; }
