//! NumPy arrays and pictures.

use png::ColorType::{Grayscale, GrayscaleAlpha, Indexed, Rgb, Rgba};

use crate::map_files::{assert_refused, assert_warned, clean, heights, npy, png, raw_png, walls};

#[test]
fn arrays_of_every_type_and_order_are_read() {
    let integer = |size: usize| move |value: u8| u64::from(value).to_le_bytes()[..size].to_vec();
    let halves = |value: u8| {
        [0x8000u16, 0x3C00, 0x4000, 0x4200][usize::from(value)]
            .to_le_bytes()
            .to_vec()
    };
    let singles = |value: u8| f32::from(value).to_le_bytes().to_vec();
    let doubles = |value: u8| {
        [-0.0f64, 1.0, 2.0, 3.0][usize::from(value)]
            .to_le_bytes()
            .to_vec()
    };
    type Encode<'a> = &'a dyn Fn(u8) -> Vec<u8>;
    let types: [(&str, Encode); 12] = [
        ("b1", &integer(1)),
        ("u1", &integer(1)),
        ("u2", &integer(2)),
        ("u4", &integer(4)),
        ("u8", &integer(8)),
        ("i1", &integer(1)),
        ("i2", &integer(2)),
        ("i4", &integer(4)),
        ("i8", &integer(8)),
        ("f2", &halves),
        ("f4", &singles),
        ("f8", &doubles),
    ];
    for (name, encode) in types {
        for (order, fortran) in [('<', false), ('>', true)] {
            let values = if fortran {
                [0, 3, 1, 0, 2, 0]
            } else {
                [0, 1, 2, 3, 0, 0]
            };
            let mut values = values.map(encode);
            if order == '>' {
                values.iter_mut().for_each(|bytes| bytes.reverse());
            }
            let file = npy(
                &format!("'{order}{name}'"),
                fortran,
                "(2, 3)",
                &values.concat(),
            );
            assert_eq!(walls(&[], &file), clean(".##/#.."), "{order}{name}");
            assert_eq!(
                heights(&[], &file).0.replace(".0", ""),
                "0 1 2/3 0 0",
                "{order}{name}"
            );
        }
    }
}

#[test]
fn array_heights_are_exact() {
    let singles = [0.1, f32::NAN, -9999.9, f32::NEG_INFINITY]
        .map(f32::to_le_bytes)
        .concat();
    let singles = npy("'<f4'", false, "(1, 4)", &singles);
    assert_eq!(
        heights(&["--nodata", "-9999.9"], singles),
        clean("0.1 - - -inf")
    );
    let longs = npy("'<i8'", false, "(1L, 1L)", &(i64::MIN + 1).to_le_bytes());
    assert_eq!(heights(&[], longs), clean("-9223372036854775807"));
    let bytes = npy("'|u1'", false, "(1, 2)", &[0, 255]);
    assert_warned(
        heights(&["--nodata", "-9999"], &bytes),
        "0 255",
        "matches no cell",
    );
    assert_warned(
        heights(&[], bytes.repeat(2)),
        "0 255",
        "what follows the first array",
    );
}

#[test]
fn bad_arrays_are_refused() {
    for (file, message) in [
        (
            npy("'<c8'", false, "(1, 1)", &[0; 8]),
            "holds the type '<c8'",
        ),
        (npy("'|O'", false, "(1, 1)", &[0; 8]), "holds the type '|O'"),
        (
            npy("[('a', '<i4')]", false, "(1, 1)", &[0; 4]),
            "holds records",
        ),
        (npy("'|u1'", false, "(4,)", &[0; 4]), "shape is [4]"),
        (
            npy("'|u1'", false, "(1, 1, 3)", &[0; 3]),
            "shape is [1, 1, 3]",
        ),
        (npy("'|u1'", false, "(0, 3)", &[]), "has no cells"),
        (npy("'|u1'", false, "(-1, 3)", &[]), "no valid shape"),
        (npy("'<f8'", false, "(30000, 30000)", &[0; 99]), "cut short"),
        (npy("'|u1'", false, "(70000, 70000)", &[]), "is too large"),
        (b"PK\x03\x04".to_vec(), "save one array as .npy"),
        (
            b"\xFF\xD8\xFF\xE0".to_vec(),
            "a JPEG picture: convert it to PNG",
        ),
    ] {
        assert_refused("route", &[], &file, message);
        assert_refused("flood", &[], &file, message);
    }
}

#[test]
fn dark_pixels_block_in_every_kind_of_picture() {
    let deep = [0, 210 * 257, 210 * 257 - 1, 65535, 65535, 9]
        .map(u16::to_be_bytes)
        .concat();
    let colours = [
        [0, 0, 255],
        [255, 255, 0],
        [255, 0, 0],
        [210; 3],
        [255; 3],
        [0, 255, 0],
    ];
    let deep_colours: Vec<_> = colours
        .concat()
        .iter()
        .flat_map(|&sample| [sample; 2])
        .collect();
    let layers = [
        [0, 0, 0, 255],
        [0; 4],
        [0, 0, 0, 46],
        [0, 0, 0, 45],
        [255; 4],
        [205, 205, 205, 255],
    ];
    for file in [
        png(3, Grayscale, 8, &[0, 210, 209, 254, 255, 205]),
        png(3, Grayscale, 16, &deep),
        png(3, Grayscale, 1, &[0b0100_0000, 0b1100_0000]),
        png(
            3,
            GrayscaleAlpha,
            8,
            &[0, 255, 0, 0, 0, 46, 0, 45, 255, 9, 205, 255],
        ),
        png(3, Rgb, 8, &colours.concat()),
        png(3, Rgb, 16, &deep_colours),
        png(3, Rgba, 8, &layers.concat()),
        png(3, Indexed, 2, &[0b00_01_11_00, 0b10_01_00_00]),
        raw_png(3, 2, true, &[0, 0, 0, 0, 0, 255, 0, 255, 255, 0]),
        b"P5\n# CREATOR: a robot\n3 2\n255\n\n\xFE\xCD\xFE\xFE\x00".to_vec(),
        [&b"P5 3 2 65535\n"[..], &deep].concat(),
        [&b"P6 3 2 255\n"[..], &colours.concat()].concat(),
        b"P4 3 2\n\xA0\x20".to_vec(),
        "\u{FEFF}P2\r\n3 2 # size\r\n100\r\n0 83 82\r\n100 90\r\n1".into(),
        b"P1\n3 2\n101\n0 0 1\n".to_vec(),
    ] {
        assert_eq!(walls(&[], &file), clean("#.#/..#"), "{file:?}");
    }
    let robot = b"P5 3 1 255\n\x00\xCD\xFE";
    assert_eq!(walls(&["--threshold", "205"], robot), clean("#.."));
    assert_warned(walls(&["--threshold", "0"], robot), "...", "no cell blocks");
    assert_eq!(walls(&["--invert"], robot), clean("..#"));
}

#[test]
fn grey_values_are_heights() {
    let deep = [1u16, 256, 257, 65535].map(u16::to_be_bytes).concat();
    assert_eq!(
        heights(&[], png(2, Grayscale, 16, &deep)),
        clean("1 256/257 65535")
    );
    assert_eq!(
        heights(&[], [&b"P5 2 2 65535\n"[..], &deep].concat()),
        clean("1 256/257 65535")
    );
    assert_eq!(
        heights(&["--nodata", "0"], "P2 3 1 1000\n0 7 999\n"),
        clean("- 7 999")
    );
    assert_eq!(
        heights(&[], png(1, Rgba, 8, &[7, 7, 7, 255, 1, 2, 3, 0])),
        clean("7/-")
    );
    assert_eq!(
        heights(&[], png(2, Indexed, 8, &[0, 1, 2, 3])),
        clean("0 -/255 90")
    );
    assert_refused(
        "flood",
        &[],
        png(1, Rgb, 8, &[7, 7, 7, 7, 7, 8]),
        "(1, 0) is coloured",
    );
}

#[test]
fn a_palette_of_the_wrong_size_is_refused() {
    for (palette, transparent, message) in [
        (4, 0, "impossible size"),
        (5, 1, "impossible size"),
        (3, 2, "more entries"),
    ] {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 1, 1);
        encoder.set_color(Indexed);
        encoder.set_palette(vec![0; palette]);
        encoder.set_trns(vec![0; transparent]);
        encoder
            .write_header()
            .unwrap()
            .write_image_data(&[0])
            .unwrap();
        assert_refused("route", &[], file, message);
    }
}

#[test]
fn bad_pictures_are_refused() {
    let good = raw_png(2, 1, false, &[0, 255, 255]);
    let mut damaged = good.clone();
    damaged[good.len() - 13] ^= 1;
    for (file, message) in [
        (&good[..good.len() - 20], "this PNG is cut short"),
        (&damaged, "this PNG is damaged"),
        (&raw_png(2, 5, false, &[0, 255, 255]), "this PNG is damaged"),
        (
            &raw_png(70_000, 70_000, true, &[]),
            "70000 x 70000 cells is too large",
        ),
        (b"P5 70000 70000 255\n", "70000 x 70000 cells is too large"),
        (b"P5 30000 30000 255\n\0", "cut short"),
        (b"P5 2 x 255\n", "no valid height"),
        (b"P5 1 1 0\n\0", "from 1 to 65535"),
        (
            b"P5 1 1 15\n\x10",
            "a pixel is 16, but the header's maximum is 15",
        ),
        (
            b"P2 2 1 9\n3 10\n",
            ":2:3: '10' is not a whole number from 0 to 9",
        ),
        (b"P2 1 1 9\n3 4\n", ":2:3: a value too many"),
    ] {
        assert_refused("thaw", &[], file, message);
        assert_refused("flood", &[], file, message);
    }
    assert_refused(
        "route",
        &["--walls", "#"],
        &good,
        "--walls is for text maps",
    );
    assert_refused(
        "route",
        &["--labels", "none"],
        &good,
        "--labels is for number tables",
    );
}
