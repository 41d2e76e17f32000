//! A ROS map's description, and after a zero byte its image.

#![no_main]

use thawbeam::formats::{AnyHeights, Reader};

const IMAGE: &[u8] = b"P2 3 2 255 0 99 101 205 254 255";

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (yaml, image) = match memchr::memchr(0, data) {
        Some(end) => (&data[..end], &data[end + 1..]),
        None => (data, IMAGE),
    };
    let (reader, mut is_ros) = (Reader::new().max_cells(1 << 16), false);
    let map = reader.read_with(yaml, |_| {
        is_ros = true;
        Ok(image)
    });
    let map = match map {
        Ok(map) if is_ros => map,
        Ok(_) => return,
        Err(error) => return thawbeam_fuzz::check_error(&error),
    };
    let occupancy = reader.read_heights_with(yaml, |_| Ok(image)).unwrap();
    assert!(map.georeference.is_some() && map.georeference == occupancy.georeference);
    let AnyHeights::U8(occupancy) = occupancy.heights else {
        panic!("occupancy is a byte");
    };
    for row in 0..occupancy.rows() {
        for col in 0..occupancy.cols() {
            let is_blocked = matches!(occupancy.get((row, col)), None | Some(100));
            assert_eq!(map.blocked[(row, col)], is_blocked);
        }
    }
});
