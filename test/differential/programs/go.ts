import type { Programs } from '../cases.ts';

const OPENING = `package main
import ("bufio"; "fmt"; "os")
var in, out = bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout)
func sum() (s int64) { var n, x int64; for fmt.Fscan(in, &n); n > 0; n-- { fmt.Fscan(in, &x); s += x }; return }
`;

export const GO: Programs = {
  sound: {
    'deferred.go': `${OPENING}func main() { defer out.Flush(); fmt.Fprintln(out, sum()) }`,
    'goroutine.go': `${OPENING}func main() { sums := make(chan int64); go func() { sums <- sum() }(); fmt.Println(<-sums) }`,
  },
  broken: {
    'unflushed.go': `${OPENING}func main() { defer out.Flush(); s := sum(); fmt.Fprintln(out, s); if s < 0 { os.Exit(0) } }`,
    'deadlock.go': `${OPENING}func main() { s := sum(); fmt.Println(s); if s == 42 { <-make(chan int) } }`,
    'unused.go': `${OPENING}func main() { n := 0; fmt.Println(sum()) }`,
  },
};
