//! Why a program could not be checked.

use std::io::{self, ErrorKind};

use crate::{Message, say};

pub type Result<T> = std::result::Result<T, Error>;

/// The reason that there is no verdict. It is never the program's fault.
#[derive(Debug)]
pub struct Error(pub Message);

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        let korean = match error.kind() {
            ErrorKind::NotFound => "그런 파일이나 폴더가 없습니다".into(),
            ErrorKind::PermissionDenied => "권한이 없습니다".into(),
            ErrorKind::IsADirectory => "파일이 아니라 폴더입니다".into(),
            ErrorKind::Interrupted => "중단되었습니다".into(),
            _ => format!("입출력 오류가 났습니다: {error}"),
        };
        Self(say!("{error}", "{korean}"))
    }
}

impl From<thawbeam_core::Error> for Error {
    fn from(error: thawbeam_core::Error) -> Self {
        match error {
            thawbeam_core::Error::Io(error) => error.into(),
            _ => Self(say!("{error}", "검사할 수 없습니다: {error}")),
        }
    }
}
