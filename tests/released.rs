//! A program written against commit 6251c52, which names every public item of that release.
//!
//! It must compile and pass for ever. Add to it, but never change a line.

use std::collections::HashSet;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use thawbeam::formats::{self, AnyHeights, HeightMap, Labels};
use thawbeam::puzzle::{self, Mirror, Puzzle, Solution, Tilt};
use thawbeam::{
    Cell, Error, Field, Flood, Grid, Heading, Height, Heights, InputError, Objective, Path,
    PreparedFlood, PreparedThaw, Result, Route, RouteOptions, Router, Thaw, Warning, fewest_turns,
    flood, flood_level, meeting_day, melt_days, route, set_threads, thaw, turn_counts,
};

/// Compiles only if each type has the traits.
macro_rules! have {
    ([$($traits:tt)*] $($kind:ty),*) => {
        const _: () = {
            const fn has<T: $($traits)*>() {}
            $(has::<$kind>();)*
        };
    };
}

have!([Copy + Debug + Eq + Hash + Send + Sync] Cell, Heading, Objective, RouteOptions, Puzzle, Mirror, Tilt, Labels);
have!([Clone + Debug + Eq + Send + Sync + UnwindSafe + RefUnwindSafe]
    Grid, Path, Route, Thaw, InputError, Warning, Solution, puzzle::Map, formats::Map);
have!([Clone + Debug + Send + Sync + UnwindSafe + RefUnwindSafe]
    Field, Heights<'static, u8>, Flood<f32>, PreparedFlood<f64>, PreparedThaw, HeightMap, AnyHeights,
    puzzle::Reader, formats::Reader);
have!([Debug + Send + Sync + UnwindSafe + RefUnwindSafe] Router);
have!([Default] Cell, Objective, RouteOptions, puzzle::Reader, formats::Reader);
have!([Display] Cell, Heading, Puzzle, Tilt, Warning, puzzle::Map);
have!([FromStr<Err = Error>] Heading, Puzzle, Labels, puzzle::Map);
have!([std::error::Error + Send + Sync + 'static] Error, InputError);
have!([From<InputError> + From<std::io::Error>] Error);
have!([Ord] Cell);
have!([Hash] Path);
have!([PartialEq] Flood<f32>);
have!([Height] u8, u16, u32, u64, usize, i8, i16, i32, i64, isize, f32, f64);

/// A caller's own kind of cell.
#[derive(Clone, Copy)]
struct At(usize, usize);

impl From<At> for Cell {
    fn from(At(row, col): At) -> Self {
        Self { row, col }
    }
}

#[test]
fn grids() -> Result<()> {
    let mut grid = Grid::new(2, 3)?;
    grid.set(At(0, 1), true)?;
    assert_eq!(grid, Grid::from_text(".#.\n...", "#")?);
    assert_eq!(grid, Grid::from_slice(2, 3, &[0, 1, 0, 0, 0, 0])?);
    assert_eq!(grid, Grid::from_fn(2, 3, |row, col| (row, col) == (0, 1))?);
    assert_eq!((grid.rows(), grid.cols(), grid.get(At(2, 0))), (2, 3, None));
    assert!(grid.contains(At(1, 2)) && grid[At(0, 1)] && grid.transposed()?[(1, 0)]);
    assert!(!grid.inverted()?[Cell::new(0, 1)]);
    assert_eq!(
        (Grid::MAX_CELLS, Grid::MAX_SIDE),
        (1u64 << 32, 1usize << 28)
    );
    assert_eq!(<(usize, usize)>::from(Cell::from((1, 2))), (1, 2));
    Ok(())
}

#[test]
fn routes() -> Result<()> {
    set_threads(0);
    let (walls, start, goal) = (Grid::from_text(".#.\n...", "#")?, At(0, 0), At(0, 2));
    assert_eq!(fewest_turns(&walls, start, goal, None)?, Some(2u64));
    let turns: Field = turn_counts(&walls, start, Some(&walls.inverted()?))?;
    assert_eq!((turns.rows(), turns.cols()), (2, 3));
    assert_eq!((turns.get(goal), turns.max()), (Some(2u32), Some(2u32)));

    let [up, down, ..]: [Heading; 4] = Heading::ALL;
    let letters = Heading::ALL.map(|heading| match heading {
        Heading::Up => 'u',
        Heading::Down => 'd',
        Heading::Left => 'l',
        Heading::Right => 'r',
    });
    assert_eq!(letters, ['u', 'd', 'l', 'r']);
    assert_eq!(
        HashSet::from([Objective::default(), Objective::Turns, Objective::Length]).len(),
        2
    );

    let options = RouteOptions::new().objective(Objective::TurnCost(10));
    let options = options.start_heading(down).end_heading(Some(up));
    let found: Route = route(&walls, start, goal, None, options)?.unwrap();
    assert_eq!(
        (found.turns, found.length, found.cost),
        (2u64, 4u64, Some(24u64))
    );
    let path: &Path = &found.path;
    assert_eq!(
        (path.corners().len(), path.cells().count(), path.length()),
        (4, 5, 4u64)
    );

    let router = Router::new(walls.clone(), None)?;
    assert_eq!((router.walls(), router.turn_at()), (&walls, None));
    assert_eq!(router.route(start, goal, options)?, Some(found));
    assert_eq!(
        (Router::MAX_CELLS, Router::MAX_SIDE),
        (1u64 << 30, 1usize << 25)
    );
    Ok(())
}

#[test]
fn thaws() -> Result<()> {
    let (ice, start, goal) = (Grid::from_text(".XXX.", "X")?, At(0, 0), At(0, 4));
    assert_eq!(meeting_day(&ice, start, goal)?, Some(2u64));
    assert_eq!(melt_days(&ice)?.get((0, 2)), Some(2));
    let found: Thaw = thaw(&ice, start, goal)?.unwrap();
    assert_eq!((found.day, found.path.length()), (2u64, 4));

    let lake = PreparedThaw::new(ice.clone())?;
    assert_eq!((lake.ice(), lake.land()), (&ice, None));
    assert_eq!(
        (lake.day(start, goal)?, lake.thaw(start, goal)?),
        (Some(2u64), Some(found))
    );
    let parted = PreparedThaw::with_land(ice, Grid::from_text("..#..", "#")?)?;
    assert_eq!(parted.day((0, 0), Cell::new(0, 4))?, None);
    Ok(())
}

/// Generic code that knows only the released bounds.
fn level_of<T: Height>(map: &PreparedFlood<T>, from: impl Into<Cell>, to: impl Into<Cell>) -> f64 {
    map.level(from, to).unwrap().map_or(f64::NAN, T::to_f64)
}

#[test]
fn floods() -> Result<()> {
    let (values, start, goal) = ([1, -1, 2, 3, 5, 4], At(0, 0), At(0, 2));
    let heights = Heights::new(2, 3, &values[..])?
        .nodata(-1)
        .mask(Grid::new(2, 3)?)?;
    assert_eq!(
        (heights.rows(), heights.cols(), heights.get(At(0, 1))),
        (2, 3, None)
    );
    assert_eq!(flood_level::<i32>(&heights, start, goal)?, Some(5));
    let found: Flood<i32> = flood(&heights, start, goal)?.unwrap();
    assert_eq!(
        (found.level, found.pass, found.path.length()),
        (5, Cell::new(1, 1), 4)
    );

    let prepared = PreparedFlood::new(heights.into_owned()?)?;
    let kept: &Heights<'static, i32> = prepared.heights();
    assert_eq!(
        (kept.get(goal), level_of(&prepared, start, goal)),
        (Some(2), 5.0)
    );
    assert_eq!(prepared.flood(start, goal)?, Some(found));
    Ok(())
}

#[test]
fn puzzles() -> Result<()> {
    assert_eq!(
        Puzzle::ALL[..3],
        [Puzzle::Laser, Puzzle::Mirrors, Puzzle::Swans]
    );
    let laser = Puzzle::Laser;
    assert_eq!(
        (laser.name(), laser.number(), laser.contest_sides()),
        ("laser", 6087, 1..=100)
    );

    let reader = puzzle::Reader::new().puzzle(laser).strict(false);
    assert_eq!(reader.read_file("examples/beam.txt")?.answer()?, Some(8u64));
    let map = reader.read("C**\n..C\nexpected: 1".as_bytes())?;
    assert_eq!(
        map,
        puzzle::Map::new(
            map.puzzle(),
            map.blocked().clone(),
            map.sites().cloned(),
            map.ends()
        )?
    );
    let warning: &Warning = &map.warnings()[0];
    assert_eq!(warning.line(), Some(3));
    assert!(warning.to_string().ends_with(warning.message()));

    let solution: Solution = map.solve()?.unwrap();
    assert_eq!(
        (
            solution.answer,
            solution.path.length(),
            solution.mirrors().len()
        ),
        (1, 3, 1)
    );
    let Mirror { cell, tilt, .. } = solution.mirrors().next().unwrap();
    let symbol = match tilt {
        Tilt::Slash => '/',
        Tilt::Backslash => '\\',
    };
    assert_eq!((cell, tilt.symbol()), (Cell::new(1, 0), symbol));
    Ok(())
}

#[test]
fn map_files() -> Result<()> {
    let reader = formats::Reader::new();
    let text = reader
        .clone()
        .walls("o")
        .ends("S")
        .turn_at("!")
        .invert(false)
        .max_cells(6);
    let formats::Map {
        blocked,
        turn_at,
        ends,
        warnings,
        ..
    } = text.read("So!\n~~~\n".as_bytes())?;
    assert!(blocked[(0, 1)] && turn_at.unwrap()[(0, 2)]);
    assert_eq!(
        (ends, warnings),
        (vec![Cell::new(0, 0)], Vec::<Warning>::new())
    );
    let picture = reader.clone().threshold(formats::Reader::DEFAULT_THRESHOLD);
    assert_eq!(
        picture.read_file("examples/plan.png")?,
        reader.read_file("examples/plan.png")?
    );

    let rows = [Labels::None, Labels::Header, Labels::Index, Labels::Both].map(|labels| {
        let table = reader.clone().labels(labels).nodata(9.0);
        let HeightMap { heights, .. } = table.read_heights("1,2\n3,9\n".as_bytes()).unwrap();
        match (labels, heights) {
            (
                Labels::None | Labels::Header | Labels::Index | Labels::Both,
                AnyHeights::I32(heights),
            ) => heights.rows(),
            _ => 0,
        }
    });
    assert_eq!(rows, [2, 1, 2, 1]);
    let valley = reader.read_heights_file("examples/valley.asc")?;
    assert!(valley.warnings.is_empty());
    use AnyHeights::{F32, F64, I16, I64, U8, U16, U64};
    assert!(!matches!(
        valley.heights,
        U8(_) | U16(_) | U64(_) | I16(_) | I64(_) | F32(_) | F64(_)
    ));
    Ok(())
}

#[test]
fn errors() -> Result<()> {
    let walls = Grid::from_text(".#\n..", "#")?;
    let turns = |goal, turn_at| fewest_turns(&walls, (0, 0), goal, turn_at).unwrap_err();
    let (off, wall, small) = (Cell::new(2, 0), Cell::new(0, 1), Grid::new(1, 1)?);
    assert!(
        matches!(turns(off, None), Error::OffMap { cell, rows: 2, cols: 2, .. } if cell == off)
    );
    assert!(
        matches!(turns(wall, None), Error::OnWall { cell, swapped_is_open: true, .. } if cell == wall)
    );
    assert!(matches!(
        turns(wall, Some(&small)),
        Error::SizeMismatch {
            expected: (2, 2),
            found: (1, 1),
            ..
        }
    ));
    assert!(matches!(
        Grid::new(100_000, 90_000),
        Err(Error::TooLarge {
            rows: 100_000,
            cols: 90_000,
            max_cells: Grid::MAX_CELLS,
            ..
        })
    ));
    assert!(!matches!(
        Grid::new(1, 1),
        Err(Error::OutOfMemory { bytes: 0.., .. })
    ));

    let reader = formats::Reader::new();
    assert!(matches!(
        reader.read_file("examples/none"),
        Err(Error::Io(_))
    ));
    let misfit = reader.threshold(9).read("..\n".as_bytes());
    assert!(matches!(misfit, Err(Error::Invalid(message)) if message.contains("threshold")));
    let Err(Error::Input(error)) = Grid::from_text("...\n..", "#") else {
        panic!("a ragged map was read");
    };
    assert_eq!(
        (error.line(), error.column(), error.excerpt()),
        (Some(2), Some(3), Some(("..", 2)))
    );
    assert!(error.to_string().ends_with(error.message()));
    Ok(())
}
