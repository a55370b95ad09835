import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { formatCount } from '../../model/units.ts';
import { JUDGEKIT, race, writeFiles } from '../measure.ts';
import { ojTest, sumCases } from '../programs.ts';

const SOURCES = {
  'Sum.java': `import java.io.*;
import java.util.*;
public class Sum {
  public static void main(String[] args) throws IOException {
    StringTokenizer words = new StringTokenizer(new BufferedReader(new InputStreamReader(System.in)).readLine());
    System.out.println(Long.parseLong(words.nextToken()) + Long.parseLong(words.nextToken()));
  }
}
`,
  'sum.kt': `fun main() {
  val (a, b) = readLine()!!.split(" ").map { it.toLong() }
  println(a + b)
}
`,
} as const;

export default async function suite(folder: string): Promise<void> {
  const built = writeFiles(folder, SOURCES);
  execFileSync('javac', ['Sum.java'], { cwd: built });
  execFileSync('kotlinc', ['sum.kt', '-include-runtime', '-d', 'sum.jar'], { cwd: built, stdio: 'ignore' });
  const commands = {
    'Sum.java': `java -cp ${built} Sum`,
    'sum.kt': `java -cp ${join(built, 'sum.jar')} SumKt`,
  };

  for (const count of [3, 1000]) {
    const cwd = writeFiles(folder, { ...SOURCES, ...sumCases(count) });
    for (const [name, command] of Object.entries(commands)) {
      race(
        `${formatCount(count, 'case')}, ${name}, build cached`,
        cwd,
        [{ name: `judgekit test ${name}`, words: [...JUDGEKIT, 'test', name] }, ojTest(command)],
        count === 3 ? 11 : 1,
      );
    }
  }
}
