//! Calls from JavaScript into a WebAssembly module. `package/src/bridge.ts` is the other half.
//!
//! A request and its reply are JSON. Typed arrays travel beside it, as numbered buffers: JavaScript
//! fills those that `reserve` gives, the request last, and after `serve` copies out the reply,
//! which is buffer 0, and those that it names.

use std::cell::RefCell;

use bytemuck::Pod;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Value, json};

thread_local! {
    static INBOX: RefCell<Vec<Buffer>> = const { RefCell::new(Vec::new()) };
    static OUTBOX: RefCell<Vec<Box<dyn AsRef<[u8]>>>> = const { RefCell::new(Vec::new()) };
}

/// A typed array from JavaScript.
#[derive(Default)]
pub struct Buffer {
    /// Words, so that any element is aligned.
    words: Vec<u64>,
    length: usize,
}

impl Buffer {
    pub fn as_slice<T: Pod>(&self) -> &[T] {
        bytemuck::cast_slice(&bytemuck::cast_slice::<_, u8>(&self.words)[..self.length])
    }
}

impl<'de> Deserialize<'de> for Buffer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let index = usize::deserialize(deserializer)?;
        Ok(INBOX.with_borrow_mut(|inbox| std::mem::take(&mut inbox[index])))
    }
}

/// What stands in the reply for a typed array of these values.
pub fn array<T: Pod>(values: Vec<T>) -> Value {
    struct Bytes<T>(Vec<T>);
    impl<T: Pod> AsRef<[u8]> for Bytes<T> {
        fn as_ref(&self) -> &[u8] {
            bytemuck::cast_slice(&self.0)
        }
    }
    OUTBOX.with_borrow_mut(|outbox| {
        outbox.push(Box::new(Bytes(values)));
        json!({ "buffer": outbox.len(), "of": std::any::type_name::<T>() })
    })
}

/// A number in the reply. JSON has no infinity.
pub fn float(number: f64) -> Value {
    match number.is_infinite() {
        true => json!({ "float": if number > 0.0 { "Infinity" } else { "-Infinity" } }),
        false => number.into(),
    }
}

/// What JavaScript throws.
#[derive(Serialize)]
pub struct Fault {
    pub message: String,
    /// For an `InputError`, its line and column.
    pub place: Option<[Option<u64>; 2]>,
}

impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Self {
        let message = error.to_string();
        let place = None;
        Self { message, place }
    }
}

/// The message that JavaScript has sent.
pub fn receive<T: DeserializeOwned>() -> serde_json::Result<T> {
    let json = INBOX.with_borrow_mut(Vec::pop).unwrap_or_default();
    serde_json::from_slice(json.as_slice())
}

/// Leaves a message for JavaScript, with the arrays that were made since the last.
pub fn send(message: &impl Serialize) {
    let json = serde_json::to_vec(message).expect("the keys of a message are strings");
    OUTBOX.with_borrow_mut(|outbox| outbox.insert(0, Box::new(json)));
}

/// Replies to JavaScript's request.
pub fn reply<R: DeserializeOwned>(answer: fn(R) -> Result<Value, Fault>) {
    send(&receive().map_err(Fault::from).and_then(answer));
}

/// Room for one more buffer, or null if there is none.
// SAFETY: here and below, nothing else in the module has the exported name.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u64 {
    let Ok(mut words) = bytemuck::try_zeroed_vec(length.div_ceil(8)) else {
        return std::ptr::null_mut();
    };
    let start = words.as_mut_ptr();
    INBOX.with_borrow_mut(|inbox| inbox.push(Buffer { words, length }));
    start
}

#[unsafe(no_mangle)]
extern "C" fn buffer_start(index: usize) -> *const u8 {
    OUTBOX.with_borrow(|outbox| (*outbox[index]).as_ref().as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn buffer_length(index: usize) -> usize {
    OUTBOX.with_borrow(|outbox| (*outbox[index]).as_ref().len())
}

#[unsafe(no_mangle)]
extern "C" fn clear() {
    INBOX.take();
    OUTBOX.take();
}
