//! The puzzles as their statements put them, for tests: mirrors are placed and the beam is traced,
//! and ice melts a day at a time. It uses nothing from the rest of the crate.

use std::collections::VecDeque;

type Place = (usize, usize);

const STEPS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

#[derive(Clone)]
pub struct Literal {
    rows: Vec<Vec<u8>>,
    ends: Vec<Place>,
}

impl Literal {
    /// `text` is the rows alone.
    pub fn new(text: &str) -> Self {
        let rows = text.lines().map(Vec::from).collect();
        let mut map = Self {
            rows,
            ends: Vec::new(),
        };
        map.ends = map.find(b"C#L");
        map
    }

    pub fn answer(&self) -> Option<u64> {
        if self.at(self.ends[0]) == Some(b'L') {
            return (0..).find(|&day| self.after(day).swim_length().is_some());
        }
        let sites = self.find(&[self.site()]);
        (0..=sites.len() as u64).find(|&count| self.clone().works_with(count, &sites))
    }

    /// Whether the mirrors (true for `/`) all stand on sites, and lead a beam along exactly `cells`.
    pub fn beam_follows(
        &self,
        mirrors: impl Iterator<Item = (Place, bool)>,
        cells: &[Place],
    ) -> bool {
        let mut map = self.clone();
        for ((row, col), is_slash) in mirrors {
            if map.rows[row][col] != self.site() {
                return false;
            }
            map.rows[row][col] = if is_slash { b'/' } else { b'\\' };
        }
        STEPS
            .iter()
            .any(|&step| map.trace(step).as_deref() == Some(cells))
    }

    /// Whether the swans meet first on `day`, and `cells` is a shortest swim between them then.
    pub fn is_shortest_swim(&self, day: u64, cells: &[Place]) -> bool {
        let lake = self.after(day);
        let is_step = |pair: &[Place]| STEPS.iter().any(|&step| moved(pair[0], step) == pair[1]);
        [cells[0], cells[cells.len() - 1]] == self.ends[..]
            && cells.windows(2).all(is_step)
            && cells.iter().all(|&cell| lake.is_water(cell))
            && lake.swim_length() == Some(cells.len() - 1)
            && (day == 0 || self.after(day - 1).swim_length().is_none())
    }

    fn at(&self, (row, col): Place) -> Option<u8> {
        self.rows.get(row)?.get(col).copied()
    }

    fn find(&self, symbols: &[u8]) -> Vec<Place> {
        let cols = self.rows[0].len();
        let all = (0..self.rows.len()).flat_map(|row| (0..cols).map(move |col| (row, col)));
        all.filter(|&(row, col)| symbols.contains(&self.rows[row][col]))
            .collect()
    }

    fn site(&self) -> u8 {
        if self.at(self.ends[0]) == Some(b'C') {
            b'.'
        } else {
            b'!'
        }
    }

    /// Whether some `count` more mirrors on `sites` bring the beam home.
    fn works_with(&mut self, count: u64, sites: &[Place]) -> bool {
        if count == 0 {
            return STEPS.iter().any(|&step| self.trace(step).is_some());
        }
        sites.iter().enumerate().any(|(at, &(row, col))| {
            let works = [b'/', b'\\'].iter().any(|&mirror| {
                self.rows[row][col] = mirror;
                self.works_with(count - 1, &sites[at + 1..])
            });
            self.rows[row][col] = self.site();
            works
        })
    }

    /// The cells of a beam from the first end, if it arrives. A beam that loops comes back to its start.
    fn trace(&self, first_step: (isize, isize)) -> Option<Vec<Place>> {
        let (mut here, mut step, mut cells) = (self.ends[0], first_step, vec![self.ends[0]]);
        while here != self.ends[1] {
            here = moved(here, step);
            cells.push(here);
            step = match self.at(here)? {
                b'*' => return None,
                b'/' => (-step.1, -step.0),
                b'\\' => (step.1, step.0),
                _ => step,
            };
            if (here, step) == (self.ends[0], first_step) {
                return None;
            }
        }
        Some(cells)
    }

    fn is_water(&self, place: Place) -> bool {
        self.at(place).is_some_and(|symbol| symbol != b'X')
    }

    fn after(&self, days: u64) -> Self {
        let (mut lake, mut ice) = (self.clone(), self.find(b"X"));
        for _ in 0..days {
            let is_beside_water =
                |&place: &Place| STEPS.iter().any(|&step| lake.is_water(moved(place, step)));
            let melting: Vec<_>;
            (melting, ice) = ice.into_iter().partition(is_beside_water);
            melting
                .into_iter()
                .for_each(|(row, col)| lake.rows[row][col] = b'.');
        }
        lake
    }

    fn swim_length(&self) -> Option<usize> {
        let (mut lake, mut queue) = (self.clone(), VecDeque::from([(self.ends[0], 0)]));
        while let Some((here, length)) = queue.pop_front() {
            if here == self.ends[1] {
                return Some(length);
            }
            if lake.is_water(here) {
                lake.rows[here.0][here.1] = b'X';
                queue.extend(STEPS.map(|step| (moved(here, step), length + 1)));
            }
        }
        None
    }
}

fn moved((row, col): Place, step: (isize, isize)) -> Place {
    (
        row.wrapping_add_signed(step.0),
        col.wrapping_add_signed(step.1),
    )
}
