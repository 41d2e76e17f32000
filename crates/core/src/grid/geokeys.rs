//! A coordinate system, kept as GeoTIFF stores it so that an output can repeat it.

/// The three tags of a GeoTIFF that hold its keys.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GeoKeys {
    /// Four numbers of header, and four for each key: its code, the tag that holds its value (0 for
    /// this one), the value's length, and the value or its offset.
    pub directory: Vec<u16>,
    /// The bits of each.
    pub doubles: Vec<u64>,
    pub text: String,
}

const MODEL: u16 = 1024;
const GEOGRAPHIC_MODEL: u16 = 2;
const GEOGRAPHIC_SYSTEM: u16 = 2048;
const PROJECTED_SYSTEM: u16 = 3072;
const LINEAR_UNIT: u16 = 3076;
const ANGULAR_UNIT: u16 = 2054;
/// Of the projected system, of the whole, and of the geographic system.
const CITATIONS: [u16; 3] = [3073, 1026, 2049];
/// This code and those above it are not EPSG's.
const USER_DEFINED: u16 = 32767;

impl GeoKeys {
    fn entry(&self, key: u16) -> Option<[u16; 4]> {
        let entries = self.directory.as_chunks().0.iter().skip(1);
        entries.copied().find(|entry| entry[0] == key)
    }

    /// The value of a key that is one small number.
    pub fn code(&self, key: u16) -> Option<u16> {
        let [_, tag, _, value] = self.entry(key)?;
        (tag == 0).then_some(value)
    }

    pub fn is_geographic(&self) -> bool {
        self.code(MODEL) == Some(GEOGRAPHIC_MODEL)
    }

    pub fn epsg(&self) -> Option<u32> {
        let code = match self.is_geographic() {
            true => self.code(GEOGRAPHIC_SYSTEM)?,
            false => self.code(PROJECTED_SYSTEM)?,
        };
        (1..USER_DEFINED).contains(&code).then_some(code.into())
    }

    pub fn unit(&self) -> Option<&'static str> {
        match self.is_geographic() {
            true => matches!(self.code(ANGULAR_UNIT), None | Some(9102)).then_some("°"),
            false => match self.code(LINEAR_UNIT)? {
                9001 => Some("m"),
                9002 | 9003 => Some("ft"),
                _ => None,
            },
        }
    }

    pub fn name(&self) -> Option<String> {
        if let Some(code) = self.epsg() {
            return Some(format!("EPSG:{code}"));
        }
        let citation = |key| {
            let [_, _, len, offset] = self.entry(key)?.map(usize::from);
            let words = self.text.get(offset..offset + len)?.split('|').next()?;
            Some(words.replace(char::is_control, " "))
        };
        let unnamed = || self.code(MODEL).map(|_| "user-defined".into());
        CITATIONS.into_iter().find_map(citation).or_else(unnamed)
    }
}
