//! Where a shell keeps saved games, and how the dialogue reads them.

use core::fmt;
use core::ops::ControlFlow;

use crate::features::{HAS_CODES, text_if};
use crate::save::{self, LoadError, Loaded, Reader, Sink, Summary};
use crate::table::{Journal, NoJournal};

/// Named places for saved games: files, or slots in flash. Names come as they were typed, so an
/// implementation must check them.
///
/// Only the first four methods are required.
///
/// ```
/// use std::collections::BTreeMap;
/// use std::ops::ControlFlow;
/// use tictactoe_core::dialogue::{Dialogue, Input, Options, Saves, WriteError};
/// use tictactoe_core::{Game, Sparse};
///
/// #[derive(Default)]
/// struct InMemory(BTreeMap<String, Vec<u8>>);
///
/// impl Saves for InMemory {
///     type Error = &'static str;
///
///     fn exists(&mut self, name: &str) -> Result<bool, Self::Error> {
///         Ok(self.0.contains_key(name))
///     }
///
///     fn list(&mut self, found: &mut dyn FnMut(&str)) -> Result<(), Self::Error> {
///         self.0.keys().for_each(|name| found(name));
///         Ok(())
///     }
///
///     fn read(
///         &mut self,
///         name: &str,
///         take: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
///     ) -> Result<(), Self::Error> {
///         let _ = take(self.0.get(name).ok_or("there is no such save")?);
///         Ok(())
///     }
///
///     fn write(
///         &mut self,
///         name: &str,
///         bytes: &mut dyn Iterator<Item = u8>,
///     ) -> Result<(), WriteError<Self::Error>> {
///         self.0.insert(name.into(), bytes.collect());
///         Ok(())
///     }
/// }
///
/// let (mut dialogue, mut saves) = (Dialogue::<Sparse<9>>::new(), InMemory::default());
/// dialogue.open_with(Game::default(), &Options::default(), &mut saves);
/// dialogue.submit(Input::Line(b"save friday"), &mut saves);
/// assert_eq!(Game::<Sparse<9>>::from_bytes(&saves.0["friday"]), Ok(Game::default()));
/// ```
#[allow(clippy::missing_errors_doc, reason = "the errors are the implementation's own")]
pub trait Saves {
    /// Shown after a colon, as in `Error: cannot load NAME: there is no such file.`
    type Error: fmt::Display;

    /// Whether saving under `name` would replace something.
    fn exists(&mut self, name: &str) -> Result<bool, Self::Error>;

    /// Passes the name of each save to `found`, newest first. The dialogue has no room for the
    /// whole list, so it calls this once for each line, and again when a save is picked by number.
    fn list(&mut self, found: &mut dyn FnMut(&str)) -> Result<(), Self::Error>;

    /// Passes the save's bytes to `take`, in pieces of any size, until they end or it breaks.
    fn read(
        &mut self,
        name: &str,
        take: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<(), Self::Error>;

    /// Stores `bytes` under `name`. After a failure, any older save must be whole.
    fn write(
        &mut self,
        name: &str,
        bytes: &mut dyn Iterator<Item = u8>,
    ) -> Result<(), WriteError<Self::Error>>;

    /// Removes a save. The dialogue has checked that it is one, and the players have agreed.
    fn delete(&mut self, name: &str) -> Result<(), DeleteError<Self::Error>> {
        let _ = name;
        Err(DeleteError::Unsupported)
    }

    /// The journal that keeps the game in play for `continue`. By default there is none.
    fn journal(&mut self) -> impl Journal {
        NoJournal
    }

    /// The strength that the level `auto` is to have in a new game by these rules. By default there is
    /// none, and it plays as `normal`.
    #[cfg(feature = "auto-level")]
    fn auto_strength(&mut self, rules: crate::Rules) -> Option<crate::Strength> {
        let _ = rules;
        None
    }

    /// The kinds of file that [`read`](Self::read) takes, if it converts those of other programs. The
    /// error about a file of any other kind names them.
    #[cfg(feature = "club")]
    fn readable_kinds(&self) -> Option<&'static str> {
        None
    }

    /// Called before the players are shown a new list. If listing is slow, or other programs can
    /// change the saves, let [`list`](Self::list) give the same names until this is next called.
    fn refresh_list(&mut self) {}

    /// Passes more about the save that a player means by `name` to `found`, if more is known.
    fn look_up(&mut self, name: &str, found: &mut dyn FnMut(SaveInfo<'_>)) {
        let _ = (name, found);
    }
}

/// What [`Saves::look_up`] knows of a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SaveInfo<'a> {
    /// Its full name, such as `friday.ttt` for `friday`.
    pub name: &'a str,
    /// Shown in the list, such as `saved 5 minutes ago`. It may be empty.
    pub remark: &'a str,
    /// Whether [`Saves::read`] converts it from another format. The dialogue never deletes such a
    /// file, and always asks before it overwrites one.
    pub is_import: bool,
}

/// Why a save was not stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum WriteError<E> {
    /// Every slot is taken. The dialogue names the saves that could be overwritten.
    NoFreeSlot,
    /// The save does not fit a slot. The dialogue tries again with only the game and its seats.
    TooLarge(E),
    /// Any other cause.
    Failed(E),
}

impl<E> From<E> for WriteError<E> {
    fn from(error: E) -> Self {
        Self::Failed(error)
    }
}

/// Why a save was not removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum DeleteError<E> {
    /// These saves cannot be removed at all.
    Unsupported,
    /// Any other cause.
    Failed(E),
}

impl<E> From<E> for DeleteError<E> {
    fn from(error: E) -> Self {
        Self::Failed(error)
    }
}

/// For a shell without storage. With the feature `codes`, games can still be moved in and out.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoSaves;

/// For a shell with a [`Journal`] and no room for named saves.
#[derive(Clone, Copy, Debug, Default)]
pub struct JournalOnly<J>(pub J);

const NO_STORAGE: &str = text_if(
    HAS_CODES,
    "there is no storage here, but \"code\" prints a game as text to paste back",
    "there is no storage here",
);

/// The four required methods, for a type that holds no saves.
macro_rules! hold_no_saves {
    () => {
        type Error = &'static str;

        fn exists(&mut self, _: &str) -> Result<bool, Self::Error> {
            Ok(false)
        }

        fn list(&mut self, _: &mut dyn FnMut(&str)) -> Result<(), Self::Error> {
            Ok(())
        }

        fn read(
            &mut self,
            _: &str,
            _: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
        ) -> Result<(), Self::Error> {
            Err(NO_STORAGE)
        }

        fn write(
            &mut self,
            _: &str,
            _: &mut dyn Iterator<Item = u8>,
        ) -> Result<(), WriteError<Self::Error>> {
            Err(NO_STORAGE.into())
        }
    };
}

impl Saves for NoSaves {
    hold_no_saves!();
}

impl<J: Journal> Saves for JournalOnly<J> {
    hold_no_saves!();

    fn journal(&mut self) -> impl Journal {
        &mut self.0
    }
}

impl<V: Saves> Saves for &mut V {
    type Error = V::Error;

    fn exists(&mut self, name: &str) -> Result<bool, Self::Error> {
        V::exists(self, name)
    }

    fn list(&mut self, found: &mut dyn FnMut(&str)) -> Result<(), Self::Error> {
        V::list(self, found)
    }

    fn read(
        &mut self,
        name: &str,
        take: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<(), Self::Error> {
        V::read(self, name, take)
    }

    fn write(
        &mut self,
        name: &str,
        bytes: &mut dyn Iterator<Item = u8>,
    ) -> Result<(), WriteError<Self::Error>> {
        V::write(self, name, bytes)
    }

    fn delete(&mut self, name: &str) -> Result<(), DeleteError<Self::Error>> {
        V::delete(self, name)
    }

    fn journal(&mut self) -> impl Journal {
        V::journal(self)
    }

    #[cfg(feature = "auto-level")]
    fn auto_strength(&mut self, rules: crate::Rules) -> Option<crate::Strength> {
        V::auto_strength(self, rules)
    }

    #[cfg(feature = "club")]
    fn readable_kinds(&self) -> Option<&'static str> {
        V::readable_kinds(self)
    }

    fn refresh_list(&mut self) {
        V::refresh_list(self);
    }

    fn look_up(&mut self, name: &str, found: &mut dyn FnMut(SaveInfo<'_>)) {
        V::look_up(self, name, found);
    }
}

/// Passes the name at `index` of the list to `found`, and returns whether there is one.
pub(super) fn name_at<V: Saves>(
    saves: &mut V,
    index: usize,
    found: &mut dyn FnMut(&str),
) -> Result<bool, V::Error> {
    let mut count = 0;
    saves.list(&mut |name| {
        if count == index {
            found(name);
        }
        count += 1;
    })?;
    Ok(count > index)
}

/// Passes the parts of a save to `sink`. The outer error is the storage's, the inner the save's.
pub(super) fn load<V: Saves>(
    saves: &mut V,
    name: &str,
    sink: Sink<'_>,
) -> Result<Result<Loaded, LoadError>, V::Error> {
    let mut reader = Reader::new();
    saves.read(name, &mut |bytes| continue_if(reader.push(bytes, sink).is_ok()))?;
    Ok(reader.finish())
}

/// What a save holds, if it can be read. A binary save is read only up to its moves.
pub(super) fn summarise(saves: &mut impl Saves, name: &str, sink: Sink<'_>) -> Option<Summary> {
    let mut reader = Reader::new();
    let mut take =
        |bytes: &[u8]| continue_if(reader.push(bytes, sink).is_ok() && reader.header().is_none());
    saves.read(name, &mut take).ok()?;
    reader.header().or_else(|| Some(reader.finish().ok()?.summary))
}

/// Whether `name` is a binary save, which holds nothing but a game. It may be damaged.
pub(super) fn is_binary_save<V: Saves>(saves: &mut V, name: &str) -> Result<bool, V::Error> {
    let mut start = heapless::Vec::<u8, 4>::new();
    let mut take = |bytes: &[u8]| continue_if(bytes.iter().all(|&byte| start.push(byte).is_ok()));
    saves.read(name, &mut take)?;
    Ok(save::is_blob(&start) && !is_import(saves, name))
}

pub(super) fn is_import(saves: &mut impl Saves, name: &str) -> bool {
    let mut is_import = false;
    saves.look_up(name, &mut |info| is_import = info.is_import);
    is_import
}

fn continue_if(wants_more: bool) -> ControlFlow<()> {
    if wants_more { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}
