//! Text as people save it: any encoding and line end in, numbered UTF-8 lines out.

mod decode;
mod lines;

use std::io::{self, ErrorKind, Read};

pub use crate::error::counted;
pub(crate) use lines::{Line, Lines};

/// One read, tried again if a signal breaks it off. Gives 0 at the end of the input.
pub(crate) fn read_some(source: &mut impl Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match source.read(buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            outcome => return outcome,
        }
    }
}

/// Whether the character takes no room on the screen, so that whoever saved it could not know.
pub(crate) fn is_invisible(symbol: char) -> bool {
    // The soft hyphen, zero-width and direction marks, a stray BOM, and the DOS end-of-file mark.
    matches!(
        symbol,
        '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' | '\u{1A}'
    )
}

/// A character as an error message shows it: quoted, with its code if it is not plain ASCII.
pub(crate) fn describe(symbol: char) -> String {
    match symbol {
        char::REPLACEMENT_CHARACTER => "a byte that is not text".into(),
        _ if symbol.is_ascii_graphic() => format!("'{symbol}'"),
        _ => format!("{symbol:?} (U+{:04X})", u32::from(symbol)),
    }
}
