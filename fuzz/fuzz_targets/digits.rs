//! Rows of digits, as walls and as heights.

#![no_main]

use thawbeam::formats::Reader;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let reader = Reader::new().digits(true);
    thawbeam_fuzz::check_walls(&reader, data);
    thawbeam_fuzz::check_nonzero_blocks(&reader, data);
    let cells = thawbeam_fuzz::heights(&reader, data)
        .unwrap_or_default()
        .concat();
    assert!(cells.iter().all(|cell| matches!(cell, Some(0.0..=9.0))));
});
