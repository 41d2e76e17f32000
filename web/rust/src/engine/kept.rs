//! The prepared maps that JavaScript holds by key.

use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::Buffer;
use serde_json::Value;
use thawbeam_core::Result;

use super::question::Question;
use super::rules::Rules;

pub trait Prepared {
    fn ask(&self, question: &Question) -> Result<Value>;

    /// The answer for each pair of cells.
    fn pairs(&self, pairs: &Buffer, rules: &Rules) -> Result<Value>;
}

thread_local! {
    static KEPT: RefCell<BTreeMap<u32, Box<dyn Prepared>>> = const { RefCell::new(BTreeMap::new()) };
}

pub fn keep(key: u32, map: Box<dyn Prepared>) -> Value {
    KEPT.with_borrow_mut(|kept| kept.insert(key, map));
    Value::Null
}

pub fn forget(key: u32) -> Value {
    KEPT.with_borrow_mut(|kept| kept.remove(&key));
    Value::Null
}

pub fn with(key: u32, ask: impl FnOnce(&dyn Prepared) -> Result<Value>) -> Result<Value> {
    KEPT.with_borrow(|kept| ask(&*kept[&key]))
}
