//! A route and its pass as GeoJSON.

use std::io::{BufWriter, Write};

use crate::error::{Result, Warning};
use crate::formats::Number;
use crate::grid::{Cell, Georeference, Path};

/// The system that GeoJSON has unless it names another.
const WGS_84: u32 = 4326;

/// Writes a line through the centres of the route's corners, and a point at its pass if it has one.
/// Both get `properties`, whose names must be plain words. With no route there are no features.
///
/// A map with no place is where GDAL puts it: x is the column, and y the row.
pub fn write_geojson(
    out: impl Write,
    route: Option<&Path>,
    pass: Option<Cell>,
    properties: &[(&str, Number)],
    place: Option<&Georeference>,
) -> Result<Vec<Warning>> {
    let mut out = BufWriter::new(out);
    let cells = Georeference::new([0.0, 1.0, 0.0, 0.0, 0.0, 1.0])?;
    let (epsg, placed) = (place.and_then(Georeference::epsg), place.unwrap_or(&cells));
    let point = |cell| {
        let [x, y] = placed.centre(cell).map(|number| placed.rounded(number));
        format!("[{x:?},{y:?}]")
    };
    let properties = properties
        .iter()
        .map(|(name, value)| match value.to_f64().is_finite() {
            true => format!(",\"{name}\":{value}"),
            false => format!(",\"{name}\":null"),
        });
    let properties: String = properties.collect();
    let feature = |name: &str, shape: &str| {
        format!(
            r#"{{"type":"Feature","properties":{{"name":"{name}"{properties}}},"geometry":{{"type":"{shape}","coordinates":"#
        )
    };

    write!(out, r#"{{"type":"FeatureCollection","#)?;
    // The standard has since dropped this member, but GDAL still reads and writes it.
    if let Some(code) = epsg.filter(|&code| code != WGS_84) {
        let name = format!("urn:ogc:def:crs:EPSG::{code}");
        write!(
            out,
            r#""crs":{{"type":"name","properties":{{"name":"{name}"}}}},"#
        )?;
    }
    writeln!(out, r#""features":["#)?;
    if let Some(route) = route {
        write!(
            out,
            "{}[{}",
            feature("route", "LineString"),
            point(route.start())
        )?;
        // A line needs two points, even if it goes nowhere.
        let rest = route.corners().skip(usize::from(route.corners().len() > 1));
        rest.into_iter()
            .try_for_each(|corner| write!(out, ",{}", point(corner)))?;
        write!(out, "]}}}}")?;
        if let Some(pass) = pass {
            write!(out, ",\n{}{}}}}}", feature("pass", "Point"), point(pass))?;
        }
    }
    writeln!(out, "\n]}}")?;
    out.flush()?;

    let unnamed = place.and_then(Georeference::crs).filter(|_| epsg.is_none());
    Ok(Vec::from_iter(unnamed.map(|crs| {
        let message = format!(
            "GeoJSON cannot name the map's coordinate system ({crs}), which has no EPSG code: \
             set it when you open the file"
        );
        Warning::new(None, message)
    })))
}
