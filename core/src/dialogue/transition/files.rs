//! *load*, *save*, *overwrite* and *delete*. The name in question stands in the notes.

use core::iter;

use super::context::{Answered, Context};
use super::{setup, turn};
use crate::board::Storage;
use crate::cell::Cell;
use crate::dialogue::complaint::Complaint;
use crate::dialogue::parse::{Keyword, trim, unquote};
use crate::dialogue::reading::{holds_blob, read_through};
use crate::dialogue::reply::{Message, Reply, Section};
use crate::dialogue::saves::{DeleteError, Saves, WriteError};
use crate::dialogue::session::{Edit, Origin};
use crate::dialogue::state::{AfterSave, State};
use crate::save::{self, Encoder};

pub(super) fn load(cx: &mut Context<'_, impl Storage, impl Saves>, name: &str) -> Answered {
    set_name(cx, name)?;
    let game = cx.session.vacancy().ok_or(Complaint::GameNotOver)?;
    let found = match read_through(cx.saves, name, &mut |part| save::fill(game, part)) {
        Ok(found) => found.map_err(Complaint::CannotLoad)?,
        Err(cause) => return Err(cx.because(&cause, Complaint::CannotRead)),
    };
    save::replay(game, found.summary).map_err(Complaint::CannotLoad)?;
    setup::loaded_game(cx, found.blob.map_or(Origin::Elsewhere, |blob| Origin::Blob(name, blob)))
}

pub(super) fn ask_name(cx: &mut Context<'_, impl Storage, impl Saves>, after: AfterSave) -> Reply {
    let reply = Reply::to(State::Save(after));
    let Some((name, _)) = cx.session.own_save() else { return reply };
    cx.notes.set_name(name);
    reply.saying(Message::NameTip)
}

/// An answer to *save*.
pub(super) fn take_name(
    cx: &mut Context<'_, impl Storage, impl Saves>,
    text: &str,
    after: AfterSave,
) -> Answered {
    let keyword = Keyword::parse(text);
    match keyword {
        Some(Keyword::Back) => Ok(turn::back(cx.session)),
        Some(Keyword::Quit) if cx.session.has_unsaved_changes() => {
            Ok(Reply::to(State::DiscardToQuit(after)))
        }
        Some(Keyword::Quit) => turn::goodnight(cx.session),
        _ if matches!(keyword, Some(Keyword::Yes | Keyword::No))
            || text.parse::<Cell>().is_ok() =>
        {
            cx.notes.set_excerpt(text);
            Err(Complaint::SlipForName)
        }
        _ => save_as(cx, unquote(text), after, State::Save(after)),
    }
}

/// Saves, unless that would replace anything but the game's own blob. `asked` is the question to
/// go back to if it fails.
pub(super) fn save_as(
    cx: &mut Context<'_, impl Storage, impl Saves>,
    name: &str,
    after: AfterSave,
    asked: State,
) -> Answered {
    set_name(cx, name)?;
    let exists =
        cx.saves.exists(name).map_err(|cause| cx.because(&cause, Complaint::CannotSave))?;
    if exists && !holds_own_blob(cx, name) {
        return Ok(Reply::to(State::Overwrite(after)));
    }
    write(cx, after, asked)
}

/// Saves whatever is there.
pub(super) fn write(
    cx: &mut Context<'_, impl Storage, impl Saves>,
    after: AfterSave,
    asked: State,
) -> Answered {
    let (mut encoder, game) = (Encoder::new(), cx.session.game());
    match cx.saves.write(cx.notes.name(), &mut iter::from_fn(|| encoder.next(game))) {
        Ok(()) => {
            cx.session.apply(Edit::Saved(cx.notes.name(), encoder.checksum()))?;
            let reply = match after {
                AfterSave::PlayOn => turn::back(cx.session),
                AfterSave::Quit => turn::goodnight(cx.session)?,
            };
            Ok(reply.saying(Message::Saved))
        }
        Err(WriteError::NoFreeSlot) => Ok(Reply::to(asked).with(Section::TakenSlots)),
        Err(WriteError::Failed(cause)) => {
            Ok(Reply::to(asked).complaining(cx.because(&cause, Complaint::CannotSave)))
        }
    }
}

/// `delete NAME`, or the list if there is no name.
pub(super) fn ask_to_delete(
    cx: &mut Context<'_, impl Storage, impl Saves>,
    name: Option<&str>,
) -> Answered {
    if !cx.saves.can_delete() {
        return Err(Complaint::DeletingUnsupported);
    }
    let Some(name) = name else { return Ok(turn::back(cx.session).with(Section::Saves)) };
    set_name(cx, name)?;
    check_deletable(cx)?;
    Ok(Reply::to(State::Delete))
}

pub(super) fn delete(cx: &mut Context<'_, impl Storage, impl Saves>) -> Reply {
    // It is checked again, since another program may have replaced it during the question.
    let deleted = check_deletable(cx).and_then(|()| match cx.saves.delete(cx.notes.name()) {
        Ok(()) => cx.session.apply(Edit::Deleted(cx.notes.name())),
        Err(DeleteError::Unsupported) => Err(Complaint::DeletingUnsupported),
        Err(DeleteError::Failed(cause)) => Err(cx.because(&cause, Complaint::CannotDelete)),
    });
    turn::back(cx.session).saying(deleted.map_or_else(Message::Error, |()| Message::Deleted))
}

/// A blob may go, even a damaged one. A text may have more in it than a game.
fn check_deletable(cx: &mut Context<'_, impl Storage, impl Saves>) -> Result<(), Complaint> {
    match holds_blob(cx.saves, cx.notes.name()) {
        Ok(true) => Ok(()),
        Ok(false) => Err(Complaint::NotDeletable),
        Err(cause) => Err(cx.because(&cause, Complaint::CannotDelete)),
    }
}

/// Whether `name` is the game's own, and still holds what it did when the game came or went there.
fn holds_own_blob(cx: &mut Context<'_, impl Storage, impl Saves>, name: &str) -> bool {
    cx.session.own_save().is_some_and(|(own_name, blob)| {
        own_name == name
            && matches!(
                read_through(cx.saves, name, &mut |_| Ok(())),
                Ok(Ok(found)) if found.blob == Some(blob)
            )
    })
}

fn set_name(cx: &mut Context<'_, impl Storage, impl Saves>, name: &str) -> Result<(), Complaint> {
    let limit = cx.notes.name_limit();
    if trim(name).is_empty() {
        return Err(Complaint::EmptyName);
    }
    if name.len() > limit {
        return Err(Complaint::NameTooLong { limit });
    }
    cx.notes.set_name(name);
    Ok(())
}
