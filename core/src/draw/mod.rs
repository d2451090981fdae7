//! The one way in which a board is drawn.

mod earlier;
mod output;
mod picture;

pub use output::{Output, Style};
pub(crate) use output::{display, write_styled};
pub(crate) use picture::Picture;
