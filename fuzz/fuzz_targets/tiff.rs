//! TIFF and GeoTIFF. It needs real files to start from, such as `examples/island.tif`.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if matches!(data, [b'I', b'I', ..] | [b'M', b'M', ..]) && data.contains(&0) {
        thawbeam_fuzz::check_file(data);
    }
});
