//! What the user's terminal can show.

use std::env;
use std::io::{self, IsTerminal};

use anstream::{AutoStream, ColorChoice};
use thawbeam_draw::{Colours, Screen};

/// The size assumed for a pipe: a 100 x 100 map fits, at one character a cell.
const PIPE: (usize, usize) = (100, 110);

/// Standard output, with `COLUMNS`, `LINES`, `NO_COLOR` and `CLICOLOR_FORCE` honoured.
pub(super) fn screen() -> Screen {
    let stdout = io::stdout();
    let measured = stdout
        .is_terminal()
        .then(terminal_size::terminal_size)
        .flatten();
    let (columns, lines) =
        measured.map_or(PIPE, |(width, height)| (width.0.into(), height.0.into()));
    let asked = |name| env::var(name).ok()?.parse::<u16>().ok().map(usize::from);
    let colours = match (
        AutoStream::choice(&stdout),
        env::var("COLORTERM").as_deref(),
    ) {
        (ColorChoice::Never, _) => Colours::None,
        (_, Ok("truecolor" | "24bit")) => Colours::True,
        _ => Colours::Indexed,
    };
    Screen::plain(
        asked("COLUMNS").unwrap_or(columns),
        asked("LINES").unwrap_or(lines),
    )
    .with_colours(colours)
}
