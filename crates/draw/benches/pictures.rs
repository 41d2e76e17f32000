//! The time and the memory of each kind of picture, on 2000 x 2000 puzzles.
//!
//! `cargo bench -p thawbeam-draw -- WORD` runs only the shapes whose names hold WORD. Each picture is
//! drawn by a process of its own, from the map's text. Memory is that process's peak, the search and
//! the file included, less what it had at its start; Linux alone reports it.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use thawbeam_core::generate::Recipe;
use thawbeam_core::puzzle::{Puzzle, Reader};
use thawbeam_draw::{Format, Scene, Screen};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const SIDE: usize = 2000;
const KINDS: [&str; 5] = ["text", "svg", "png", "html", "gif"];
const SHAPES: [(Puzzle, &str); 5] = [
    (Puzzle::Laser, "streets"),
    (Puzzle::Laser, "maze"),
    (Puzzle::Laser, "snake"),
    (Puzzle::Laser, "zigzag"),
    (Puzzle::Swans, "blocks"),
];

fn main() -> Result {
    let words: Vec<String> = std::env::args().skip(1).collect();
    if let [flag, kind, answer] = &words[..]
        && flag == "--draw"
    {
        return draw(kind, answer.parse().ok());
    }
    let filter = words.iter().find(|word| !word.starts_with('-'));
    println!("seconds and bytes a cell, at {SIDE} x {SIDE}");
    println!(
        "{:18}{}",
        "",
        KINDS.map(|kind| format!("{kind:>14}")).concat()
    );
    for (puzzle, shape) in SHAPES {
        if filter.is_some_and(|word| !shape.contains(word)) {
            continue;
        }
        let map = Recipe::new(puzzle, shape, SIDE, SIDE)?.map()?;
        let (text, answer) = (map.to_string(), map.answer()?);
        print!("{:18}", format!("{puzzle} {shape}"));
        for kind in KINDS {
            let mut command = Command::new(std::env::current_exe()?);
            command.args([
                "--draw",
                kind,
                &answer.map_or("none".into(), |it| it.to_string()),
            ]);
            std::io::stdout().flush()?;
            let mut child = command.stdin(Stdio::piped()).spawn()?;
            child
                .stdin
                .take()
                .ok_or("no pipe")?
                .write_all(text.as_bytes())?;
            assert!(child.wait()?.success());
        }
        println!();
    }
    Ok(())
}

/// Draws the map on standard input, checks that it shows `answer`, and prints the figures.
fn draw(kind: &str, answer: Option<u64>) -> Result {
    let (start, before) = (Instant::now(), peak_bytes());
    let map = Reader::new().read(std::io::stdin().lock())?;
    let solution = map.solve()?;
    let scene = Scene::puzzle(&map, solution.as_ref())?;
    let picture = match Format::of(format!("a.{kind}")) {
        Some(format) => scene.picture(format, None)?,
        None => thawbeam_draw::text(&scene, Screen::plain(100, 110), None)?.into_bytes(),
    };
    let (seconds, bytes) = (start.elapsed().as_secs_f64(), peak_bytes() - before);

    let said = answer.map_or("No route".to_owned(), |answer| format!(" {answer}"));
    assert!(format!("{scene:?}").contains(&said));
    let shown = match kind {
        "text" => "scaled down",
        "gif" => "GIF89a",
        _ => &said,
    };
    assert!(
        picture
            .windows(shown.len())
            .any(|bytes| bytes == shown.as_bytes())
    );
    print!("{seconds:8.2}{:6.1}", bytes / (SIDE * SIDE) as f64);
    Ok(())
}

/// NaN where it is not known.
fn peak_bytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let kilobytes = peak.and_then(|peak| peak.trim_end_matches("kB").trim().parse().ok());
    1024.0 * kilobytes.unwrap_or(f64::NAN)
}
