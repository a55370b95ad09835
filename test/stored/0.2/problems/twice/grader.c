#include <stdio.h>
int twice(int n);
int main(void) {
  int n;
  if (scanf("%d", &n) == 1) printf("%d\n", twice(n));
}
