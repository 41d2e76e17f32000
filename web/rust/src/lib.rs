//! What the three WebAssembly modules in `bin` share.

#![cfg(feature = "wasm")]

mod bridge;
pub mod engine;

pub use bridge::{Buffer, Fault, array, float, receive, reply, send};
