//! Tries many spoilt copies of some samples, and gathers what went wrong.

use std::{panic::catch_unwind, time::Instant};

use tumbletide_base::{
    files::{Faults, TextFile},
    seed::Seed,
};

use super::mutation;

/// Reads a file, and uses it if it is sound.
type Use = fn(&TextFile) -> Result<(), Faults>;

/// `TUMBLETIDE_FUZZ` multiplies the tries.
pub(super) fn fuzz(tries: u64, samples: &[TextFile], use_file: Use) {
    let factor = std::env::var("TUMBLETIDE_FUZZ").map_or(1, |text| text.parse().unwrap());
    let (mut accepted, mut slowest, mut findings) = (0, (0.0, 0), Vec::new());
    for sample in samples {
        use_file(sample).unwrap();
    }
    for number in 0..tries * factor {
        let mut stream = Seed::from(number).stream("fuzz");
        let sample = stream.pick(samples).unwrap();
        let file = TextFile {
            name: sample.name.clone(),
            text: mutation::mutate(&sample.text, &mut stream),
            style: sample.style,
        };
        let start = Instant::now();
        match catch_unwind(|| use_file(&file).map_err(|faults| faults.to_string())) {
            Ok(Ok(())) => accepted += 1,
            Ok(Err(message)) if !message.is_empty() => {}
            _ => findings.push(format!(
                "try {number} of {}:\n{}",
                file.name,
                difference(sample, &file)
            )),
        }
        if start.elapsed().as_secs_f32() > slowest.0 {
            slowest = (start.elapsed().as_secs_f32(), number);
        }
    }
    let name = &samples[0].name;
    println!(
        "{name}: {} tries, {accepted} accepted; try {} was slowest, {:.2} s",
        tries * factor,
        slowest.1,
        slowest.0
    );
    assert!(findings.is_empty(), "{}", findings.join("\n"));
    assert!(
        (1..tries * factor).contains(&accepted),
        "the edits must give both sound and broken files"
    );
}

/// The stretch of the spoilt file that differs, with a little of what comes before it.
fn difference(sample: &TextFile, spoilt: &TextFile) -> String {
    let (old, new): (Vec<_>, Vec<_>) =
        (sample.text.chars().collect(), spoilt.text.chars().collect());
    let start = old
        .iter()
        .zip(&new)
        .take_while(|(old, new)| old == new)
        .count();
    let tail = old
        .iter()
        .rev()
        .zip(new.iter().rev())
        .take_while(|(old, new)| old == new)
        .count();
    let stretch = new.iter().take((new.len() - tail).max(start) + 30);
    stretch.skip(start.saturating_sub(60)).take(600).collect()
}
