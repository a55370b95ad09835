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
  broken: {
    'Narrow.kt': `package narrow
fun main() {
  readLine()
  val numbers = readLine()!!.split(" ").map { it.toInt() }
  check(numbers[0] != 0)
  println(numbers.sum())
}`,
  },
};
