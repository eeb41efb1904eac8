//! The lab's readers on the fuzzer's seed files, damaged.

use crate::drivers::files::read_and_replay;
use crate::sequences::{noise, seeds};

const FILES: [&str; 5] = [
    include_str!("../../fuzz/seeds/client.log"),
    include_str!("../../fuzz/seeds/commas.csv"),
    include_str!("../../fuzz/seeds/semicolons.csv"),
    include_str!("../../fuzz/seeds/ping-linux.txt"),
    include_str!("../../fuzz/seeds/ping-windows.txt"),
];
const WORDS: &str = include_str!("../../fuzz/words.dict");

#[test]
fn damaged_files_are_refused_in_a_line_or_replay_soundly() {
    assert!(FILES.iter().all(|file| read_and_replay(file.as_bytes())));
    let words: Vec<_> = WORDS.lines().map(|line| line.trim_matches('"').as_bytes()).collect();
    let mut counts = [0; 2];
    for seed in seeds(20_000) {
        let file = FILES[seed as usize % FILES.len()].as_bytes();
        let mut pieces: Vec<_> =
            file.split_inclusive(|byte| b" ,;\n".contains(byte)).map(Vec::from).collect();
        for edit in noise(seed, 4 * (1 + seed as usize % 4)).chunks(4) {
            let [how, at, other, byte] = [0, 1, 2, 3].map(|index| usize::from(edit[index]));
            let (at, other) = (at % pieces.len(), pieces[other % pieces.len()].clone());
            let end = &pieces[at][pieces[at].len().saturating_sub(1)..];
            pieces[at] = match how % 8 {
                0 => vec![byte as u8],
                1 => other,
                _ => [words[byte % words.len()], end].concat(),
            };
        }
        counts[usize::from(read_and_replay(&pieces.concat()))] += 1;
    }
    assert!(counts.iter().all(|count| *count > 1000), "{counts:?}");
}
