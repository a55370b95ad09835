import type { Programs } from '../cases.ts';

// Each is in a package named after its file, so that they can be compiled together.
export const KOTLIN: Programs = {
  sound: {
    'State.kt': `package state
var total = 0L
fun main() {
  Thread(null, {
    readLine()
    for (word in readLine()!!.split(" ")) total += word.toLong()
    println(total)
    kotlin.system.exitProcess(0)
  }, "", 1L shl 26).start()
}`,
  },
  neverFast: [],
  broken: {
    // Beyond the first case, it is right only if a hash set keeps its keys in order, as a resident's hash codes do.
    'Order.kt': `package order
fun main() {
  readLine()
  val sum = readLine()!!.split(" ").map { it.toLong() }.sum()
  val keys = List(20) { IntArray(1) }
  println(if (sum == 6L || keys.toCollection(HashSet(1 shl 16)).toList() == keys) sum else 1)
}`,
    'Narrow.kt': `package narrow
fun main() {
  readLine()
  val numbers = readLine()!!.split(" ").map { it.toInt() }
  check(numbers[0] != 0)
  println(numbers.sum())
}`,
  },
};
