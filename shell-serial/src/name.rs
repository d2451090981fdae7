//! The names that saves may have on a serial line.

pub(crate) const MAX_NAME_BYTES: usize = 32;

/// A name of 1 to 32 bytes that is not a path, so it is safe to join to a folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlainName<'a>(&'a str);

/// Why a name is not a [`PlainName`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum NameError {
    /// It is empty, or too long.
    #[error("a name has from 1 to 32 bytes")]
    Length,
    /// It could be taken for a path.
    #[error(
        "only a plain name will do here, with no /, \\, : or control character, and no dot at the start"
    )]
    NotPlain,
}

impl<'a> PlainName<'a> {
    /// Checks `name`.
    ///
    /// # Errors
    ///
    /// If it is empty, is too long, or could be taken for a path.
    pub fn new(name: &'a str) -> Result<Self, NameError> {
        if !(1..=MAX_NAME_BYTES).contains(&name.len()) {
            Err(NameError::Length)
        } else if name.starts_with('.')
            || name.chars().any(|letter| matches!(letter, '/' | '\\' | ':') || letter.is_control())
        {
            Err(NameError::NotPlain)
        } else {
            Ok(Self(name))
        }
    }

    /// The name.
    pub const fn as_str(self) -> &'a str {
        self.0
    }
}
