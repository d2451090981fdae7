//! The parts that a firmware can leave out.
//!
//! Code tests these constants and not `#[cfg]`, so every build type-checks all of it. The compiler
//! then drops whatever cannot be reached.

/// Game codes: the `code` command, pasting a code, and loading a text that has one.
pub(crate) const HAS_CODES: bool = cfg!(feature = "codes");
/// Listing saves, choosing one by its number, and deleting one.
pub(crate) const HAS_LISTS: bool = cfg!(feature = "lists");
/// Levels 2 to 10, and the advice that stands on them.
pub(crate) const HAS_LEVELS: bool = cfg!(feature = "levels");

/// `with` if a feature is on, and otherwise `without`.
pub(crate) const fn text_if(
    is_on: bool,
    with: &'static str,
    without: &'static str,
) -> &'static str {
    if is_on { with } else { without }
}
