//! Reading what compilers, sanitizers and runtimes write on standard error.

use std::path::Path;

use super::language::Language;
use super::program::Source;

fn says_any(stderr: &str, phrases: &[&str]) -> Option<String> {
    let says = |line: &&str| phrases.iter().any(|phrase| line.contains(phrase));
    stderr.lines().find(says).map(|line| line.trim().to_owned())
}

pub(super) fn says_out_of_memory(stderr: &str) -> bool {
    let phrases = [
        "std::bad_alloc",
        "MemoryError",
        "heap out of memory",
        "memory allocation of",
    ];
    says_any(stderr, &phrases).is_some()
}

/// The line in which a runtime says that its stack is full.
pub(super) fn stack_overflow(stderr: &str) -> Option<String> {
    let phrases = [
        "RecursionError",
        "StackOverflowError",
        "Maximum call stack size",
        "has overflowed its stack",
    ];
    says_any(stderr, &phrases)
}

/// The line in which a runtime says that an index is out of range.
pub(super) fn bad_index(stderr: &str) -> Option<String> {
    says_any(
        stderr,
        &[
            "IndexError",
            "IndexOutOfBoundsException",
            "index out of bounds",
        ],
    )
}

/// What a sanitizer found.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct SanitizerReport {
    pub summary: String,
    pub is_out_of_bounds: bool,
}

/// The fault that a sanitizer reports. Running out of stack or memory is none: both cost more there.
pub(super) fn sanitizer_report(stderr: &str) -> Option<SanitizerReport> {
    let summary = stderr.lines().find_map(|line| {
        if let Some((_, fault)) = line.split_once(": runtime error: ") {
            return Some(fault.split(" 0x").next()?.to_owned());
        }
        let (_, fault) = line.split_once("ERROR: AddressSanitizer: ")?;
        let kind = fault.split([' ', ':']).next()?;
        let is_exhaustion =
            ["stack-overflow", "out", "allocator", "requested", "failed"].contains(&kind);
        (!is_exhaustion).then(|| kind.to_owned())
    })?;
    let signs = ["out of bounds", "buffer-overflow", "buffer-underflow"];
    let is_out_of_bounds = signs.iter().any(|sign| summary.contains(sign));
    Some(SanitizerReport {
        summary,
        is_out_of_bounds,
    })
}

/// The innermost line of the source that a trace names.
pub(super) fn blamed_line(stderr: &str, source: &Source) -> Option<usize> {
    let mut numbers = stderr
        .split(&source.stored_name)
        .skip(1)
        .filter_map(|after| {
            let after = after
                .strip_prefix(':')
                .or(after.strip_prefix("\", line "))?;
            after
                .split(|symbol: char| !symbol.is_ascii_digit())
                .next()?
                .parse::<usize>()
                .ok()
        });
    match source.language {
        Language::Python | Language::PyPy => numbers.last(),
        _ => numbers.next(),
    }
}

/// A message without the scratch folder, and with the source under its owner's name for it.
pub(super) fn retell(message: &str, scratch: &Path, source: Option<&Source>) -> String {
    let Some(source) = source else {
        return message.to_owned();
    };
    let mut parts = message
        .split(&*scratch.to_string_lossy())
        .map(str::to_owned)
        .collect::<Vec<_>>();
    for part in &mut parts[1..] {
        // Each is followed by the name of one folder in it.
        let inner = part.splitn(3, '/').nth(2).map(str::to_owned);
        *part = inner.unwrap_or_default();
    }
    parts.concat().replace(&source.stored_name, &source.name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_faults_of_the_program_are_sanitizer_reports() {
        let summary =
            |text| sanitizer_report(text).map(|report| (report.summary, report.is_out_of_bounds));
        let index = "main.c:9:7: runtime error: index -1 out of bounds for type 'char [52]'";
        assert_eq!(
            summary(index),
            Some(("index -1 out of bounds for type 'char [52]'".into(), true))
        );
        let freed =
            "====\n==7==ERROR: AddressSanitizer: heap-use-after-free on address 0x60 at pc 0x5";
        assert_eq!(summary(freed), Some(("heap-use-after-free".into(), false)));
        assert_eq!(
            summary("==7==ERROR: AddressSanitizer: stack-overflow on address 0x7f"),
            None
        );
        assert_eq!(
            summary("==7==ERROR: AddressSanitizer failed to allocate 0xdfff0001000 bytes"),
            None
        );
    }
}
