//! Bytes into text, with the only guesses that are made: UTF-16 without a mark, and CP949.

use std::borrow::Cow;
use std::io::Read;

use encoding_rs::{EUC_KR, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The stream that starts with `head`, less its byte order mark, and as UTF-8 if it is UTF-16.
pub(super) fn transcoded<R: Read>(head: &[u8], source: R) -> impl Read + use<R> {
    // UTF-16 without a mark shows as ASCII with a zero in every other byte.
    let pairs = head.as_chunks::<2>().0;
    let is_mostly_ascii = |low: usize| {
        let is_ascii =
            |pair: &&[u8; 2]| pair[1 - low] == 0 && matches!(pair[low], 9..=13 | 32..=126);
        pairs.iter().filter(is_ascii).count() * 2 > pairs.len()
    };
    DecodeReaderBytesBuilder::new()
        .encoding(
            (0..2)
                .find(|&low| is_mostly_ascii(low))
                .map(|low| [UTF_16LE, UTF_16BE][low]),
        )
        .utf8_passthru(true)
        .strip_bom(true)
        .build(source)
}

/// UTF-8, or else CP949, which Korean Windows saves and the library calls EUC-KR.
pub(super) fn utf8_or_cp949(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| EUC_KR.decode_without_bom_handling(bytes).0, Cow::from)
}

/// A whole source file as text. What is no Unicode or CP949 keeps a character for each byte, so
/// that the names in it stay apart.
pub fn decode(file: &[u8]) -> String {
    let mut bytes = Vec::new();
    (transcoded(file, file).read_to_end(&mut bytes)).expect("reading memory cannot fail");
    match utf8_or_cp949(&bytes) {
        Cow::Owned(text) if text.contains('\u{FFFD}') => WINDOWS_1252.decode(&bytes).0.into(),
        text => text.into(),
    }
}
