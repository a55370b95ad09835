import type { Programs } from '../cases.ts';

const SUM = `pub fn sum() -> i64 { let mut text = String::new(); std::io::Read::read_to_string(&mut std::io::stdin(), &mut text).unwrap();
  let mut s = 0; for word in text.split_ascii_whitespace().skip(1) { s += word.parse::<i64>().unwrap(); } s }\n`;

export const RUST: Programs = {
  sound: {
    'deep_thread.rs': `${SUM}fn main() { std::thread::Builder::new().stack_size(1 << 27).spawn(|| println!("{}", sum())).unwrap().join().unwrap(); }`,
    'own_module.rs': {
      'own_module.rs':
        'mod input;\nstatic mut TOTAL: i64 = 0;\nfn main() { let s = unsafe { TOTAL += input::sum(); TOTAL }; println!("{s}"); }',
      'input.rs': SUM,
    },
  },
  broken: {
    'panics.rs': `${SUM}fn main() { let s = sum(); assert!(s > 0); println!("{}", s as i32); }`,
    'unflushed.rs': `use std::io::Write;\n${SUM}fn main() { let mut out = std::io::BufWriter::new(std::io::stdout()); writeln!(out, "{}", sum()).unwrap(); std::process::exit(0); }`,
    'moved.rs': 'fn main() { let a = String::new(); let b = a; println!("{a}{b}"); }',
  },
};
