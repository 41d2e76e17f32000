//! Files that people may take for maps, and what to do with each.

/// What the file is that starts with `head`, if it is of a kind that is not read.
pub(super) fn foreign(head: &[u8]) -> Option<&'static str> {
    let has = |at: usize, sign: &[u8]| head.get(at..).is_some_and(|rest| rest.starts_with(sign));
    if let Some(known) = SIGNATURES.iter().find(|known| has(0, known.0)) {
        return Some(known.1);
    }
    let is_size = |rest: &[u8]| {
        matches!(rest, [b'\n' | b'\r' | b' ', ..])
            && rest
                .trim_ascii_start()
                .first()
                .is_some_and(u8::is_ascii_digit)
    };
    Some(match head {
        [0xFF, 0xFE, 0, 0, ..]
        | [0, 0, 0xFE, 0xFF, ..]
        | [1..=255, 0, 0, 0, 1..=255, 0, 0, 0, ..]
        | [0, 0, 0, 1..=255, 0, 0, 0, 1..=255, ..] => "text in UTF-32: save it as UTF-8",
        [b'P', b'F' | b'f', rest @ ..] if is_size(rest) && has_scale(rest) => {
            "a PFM picture: save its heights as .npy or GeoTIFF"
        }
        _ if has(0, b"BZh") && has(4, b"1AY&SY") => {
            "compressed with bzip2 (.bz2): pipe it through bzcat"
        }
        _ if has(0, b"BM") && has(6, b"\0\0") => "a BMP picture: convert it to PNG",
        _ if has(0, b"RIFF") && has(8, b"WEBP") => "a WebP picture: convert it to PNG",
        _ if has(0, b"\0\0\0") && has(4, b"ftyp") => {
            "a HEIC or AVIF picture, or a video: convert it to PNG"
        }
        _ => return None,
    })
}

/// Whether a width and a height are followed by a number, as in PFM but not below a title `PF`.
fn has_scale(rest: &[u8]) -> bool {
    let scale = super::pieces(rest, b"").nth(2);
    scale.is_some_and(|scale| matches!(scale.1, [b'-' | b'0'..=b'9', ..]))
}

const SIGNATURES: &[(&[u8], &str)] = &[
    (b"\xFF\xD8\xFF", "a JPEG picture: convert it to PNG"),
    (b"GIF87a", "a GIF picture: convert it to PNG"),
    (b"GIF89a", "a GIF picture: convert it to PNG"),
    (
        b"\0\0\0\x0CjP  ",
        "a JPEG 2000 picture: convert it to GeoTIFF",
    ),
    (b"v/1\x01", "an OpenEXR picture: convert it to GeoTIFF"),
    (b"P7\nWIDTH", "a PAM picture: convert it to PNG"),
    (b"%PDF-", "a PDF document: convert the page to PNG"),
    (b"<svg ", "an SVG drawing: convert it to PNG"),
    (b"<?xml ", "XML, as SVG and TMX are: export PNG or CSV"),
    (b"{\\rtf", "rich text (RTF): save it as plain text"),
    (
        b"PK\x03\x04",
        "a ZIP archive, as .npz and .xlsx files are: save one array as .npy or one sheet as .csv",
    ),
    (
        b"\xD0\xCF\x11\xE0",
        "an Excel workbook: save the sheet as .csv",
    ),
    (b"\x1F\x8B", "compressed with gzip: pipe it through zcat"),
    (b"\xFD7zXZ\0", "compressed with xz: pipe it through xzcat"),
    (
        b"\x28\xB5\x2F\xFD",
        "compressed with zstd: pipe it through zstdcat",
    ),
    (b"7z\xBC\xAF\x27\x1C", "a 7-Zip archive: unpack it"),
    (b"\x89HDF", "HDF5 or NetCDF: convert one layer to GeoTIFF"),
    (b"CDF\x01", "NetCDF: convert one layer to GeoTIFF"),
    (b"CDF\x02", "NetCDF: convert one layer to GeoTIFF"),
    (b"MATLAB 5.0 MAT", "a MATLAB file: save the matrix as .csv"),
    (b"PAR1\x15", "a Parquet table: save it as .csv"),
    (
        b"version https://git-lfs",
        "a Git LFS pointer: run git lfs pull",
    ),
];
