//! Runs every `console` block of the README and the manual, in a scratch copy of `examples/`.
//!
//! A line that starts with `$ ` is a command, and the lines below it are its output, standard error
//! included. There `...` stands for any lines, and `[..]` for any text within a line. A command
//! must succeed, unless it ends in a comment such as `# exit status 1`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{finish, plain_environment};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(Path::new(ROOT).join(folder)).unwrap();
    entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file())
}

fn pages() -> Vec<(PathBuf, String)> {
    let paths = files_in(".").chain(files_in("docs"));
    let pages = paths.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

/// Each command of a page, with its expected output.
fn examples(page: &str) -> impl Iterator<Item = (&str, &str)> {
    let blocks = page.split("```console").skip(1);
    let blocks = blocks.filter_map(|rest| rest.split("\n```").next());
    let examples = blocks.flat_map(|block| block.split("\n$ ").skip(1));
    examples.map(|example| example.split_once('\n').unwrap_or((example, "")))
}

/// Editors strip the blanks at the ends of lines.
fn trimmed(text: &str) -> String {
    text.lines()
        .flat_map(|line| [line.trim_end(), "\n"])
        .collect()
}

#[test]
fn every_console_example_prints_what_it_shows() {
    let binaries = Path::new(env!("CARGO_BIN_EXE_thawbeam")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let assert = snapbox::Assert::new().normalize_paths(false);
    let mut count = 0;
    for (name, page) in pages() {
        let scratch = tempfile::tempdir().unwrap();
        // The README speaks from the top of a clone, and the manual from inside the folder.
        fs::create_dir(scratch.path().join("examples")).unwrap();
        for (file, folder) in
            files_in("examples").flat_map(|file| [(file.clone(), "."), (file, "examples")])
        {
            fs::copy(
                &file,
                scratch.path().join(folder).join(file.file_name().unwrap()),
            )
            .unwrap();
        }
        for (command, expected) in examples(&page) {
            let mut shell = Command::new("sh");
            plain_environment(&mut shell)
                .env("PATH", &path)
                .current_dir(&scratch);
            let run = finish(shell.args(["-c", &format!("exec 2>&1; {command}")]), "");
            println!("{}: $ {command}", name.display());
            assert.eq(trimmed(&run.stdout), trimmed(expected));
            let status = command
                .split_once("# exit status ")
                .map(|(_, status)| status);
            assert_eq!(run.status.to_string(), status.unwrap_or("0"));
            count += 1;
        }
    }
    assert!(count > 10);
}

#[test]
fn every_link_within_the_project_leads_somewhere() {
    for (name, page) in pages() {
        let targets = page.split("](").skip(1).chain(page.split("src=\"").skip(1));
        let files = targets.filter_map(|rest| rest.split([')', '"', '#']).next());
        for file in files.filter(|file| !file.is_empty() && !file.contains("://")) {
            assert!(
                name.with_file_name(file).exists(),
                "{} links to {file}",
                name.display()
            );
        }
    }
}
