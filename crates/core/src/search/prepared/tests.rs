//! What only prepared maps do. Their answers are also compared in the tests of `flood` and `thaw`.

use super::*;
use crate::grid::Table;

#[test]
fn a_view_in_another_order_is_prepared_too() {
    let by_columns = Table::strided([2, 3], &[1, 3, 9, 5, 2, 4], 0, [1, 2]).unwrap();
    let ridge = PreparedFlood::new(by_columns.into_heights()).unwrap();
    assert_eq!(ridge.level((0, 0), (0, 2)).unwrap(), Some(5));
    assert!(format!("{ridge:?}").contains("   1    9    2"));
}
