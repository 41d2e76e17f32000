//! Undoing byte order marks and UTF-16.

use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// Bytes that are looked at to tell the encoding.
const SNIFF: usize = 64;
const CHUNK: usize = 32 << 10;

/// Passes a stream on without its byte order mark, and as UTF-8 if it is UTF-16.
pub(super) struct Decoded<R> {
    source: R,
    /// Present while there is UTF-16 left to read.
    utf16: Option<Decoder>,
    /// Output that is ready, and how much of it is gone.
    ready: Vec<u8>,
    taken: usize,
    started: bool,
    ended: bool,
}

impl<R: Read> Decoded<R> {
    pub fn new(source: R) -> Self {
        Self {
            source,
            utf16: None,
            ready: Vec::new(),
            taken: 0,
            started: false,
            ended: false,
        }
    }

    /// Up to `limit` bytes: fewer only at the end, after which a terminal must not be asked again.
    fn read_raw(&mut self, limit: usize) -> io::Result<Vec<u8>> {
        let mut raw = Vec::with_capacity(limit);
        (&mut self.source)
            .take(limit as u64)
            .read_to_end(&mut raw)?;
        self.ended = raw.len() < limit;
        Ok(raw)
    }

    fn start(&mut self) -> io::Result<()> {
        self.started = true;
        let head = self.read_raw(SNIFF)?;
        let (encoding, mark) = Encoding::for_bom(&head).unwrap_or_else(|| (guess(&head), 0));
        if encoding != UTF_8 {
            self.utf16 = Some(encoding.new_decoder_without_bom_handling());
        }
        self.make_ready(&head[mark..]);
        Ok(())
    }

    fn make_ready(&mut self, raw: &[u8]) {
        self.taken = 0;
        let Some(decoder) = &mut self.utf16 else {
            self.ready = raw.to_vec();
            return;
        };
        // Two bytes become at most three, and a few may be left over from the last chunk.
        self.ready.resize(raw.len() * 2 + 16, 0);
        let (_, _, written, _) = decoder.decode_to_utf8(raw, &mut self.ready, self.ended);
        self.ready.truncate(written);
    }
}

/// UTF-16 without a mark shows as ASCII with a zero in every other byte.
fn guess(head: &[u8]) -> &'static Encoding {
    let pairs = head.as_chunks::<2>().0;
    let mostly_ascii = |low: usize| {
        let is_ascii =
            |pair: &&[u8; 2]| pair[1 - low] == 0 && matches!(pair[low], 9..=13 | 32..=126);
        pairs.iter().filter(is_ascii).count() * 2 > pairs.len()
    };
    match () {
        () if mostly_ascii(0) => UTF_16LE,
        () if mostly_ascii(1) => UTF_16BE,
        () => UTF_8,
    }
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !self.started {
            self.start()?;
        }
        while self.taken == self.ready.len() && !self.ended {
            if self.utf16.is_none() {
                return self.source.read(buffer);
            }
            let raw = self.read_raw(CHUNK)?;
            self.make_ready(&raw);
        }
        let count = (&self.ready[self.taken..]).read(buffer)?;
        self.taken += count;
        Ok(count)
    }
}
