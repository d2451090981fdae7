//! Everything that can be wrong with an answer, and the one line that says so.

use super::parse_error::ParseError;
use crate::features::{HAS_CODES, HAS_LISTS};

/// Why an answer was not used. The `{file}` or `{detail}` that it quotes is kept in the conversation.
#[derive(Clone, Copy)]
pub(super) enum InputError {
    /// The detail is the whole message.
    Other,
    NotText,
    TooLong,
    InputLost,
    Parse(ParseError),
    GomokuNotation,
    Options,
    OffBoard,
    CentreOffBoard,
    Taken,
    #[cfg(feature = "club")]
    Forbidden,
    StorageFull,
    GameOver,
    GameNotOver,
    WrongQuestion,
    MissingFeature,
    NoSearch,
    NoSuchMove,
    NotMeantAsName,
    EmptyName,
    NameTooLong,
    NotListed,
    CannotLoad,
    CannotSave,
    CannotDelete,
    DeletingUnsupported,
    NotDeletable,
    NothingToContinue,
    CannotContinue,
    BadPaste,
    PasteAtWrongQuestion,
    PasteOfOtherGame(HowToLoad),
    AbandonedPaste,
}

/// The answers that lead to a question at which a code of another game can be pasted.
#[derive(Clone, Copy)]
pub(super) enum HowToLoad {
    Rematch,
    Again,
    New,
    Discard,
}

impl InputError {
    pub(super) const fn heading(self) -> &'static str {
        match self {
            Self::OffBoard | Self::Taken => "Invalid Position: ",
            #[cfg(feature = "club")]
            Self::Forbidden => "Invalid Position: ",
            _ => "Error: ",
        }
    }

    /// The message, as a template. For `Parse` and `PasteOfOtherGame`, their values complete it.
    #[rustfmt::skip]
    pub(super) const fn text(self) -> &'static str {
        match self {
            // These cannot occur, so their words need no flash.
            Self::BadPaste | Self::PasteAtWrongQuestion | Self::PasteOfOtherGame(_) | Self::AbandonedPaste if !HAS_CODES => "",
            Self::NotListed | Self::CannotDelete | Self::DeletingUnsupported | Self::NotDeletable if !HAS_LISTS => "",
            Self::Other => "{detail}",
            Self::NotText => "that line is not UTF-8 text; check the terminal's encoding",
            Self::TooLong => "that line is too long; the limit is {detail} bytes",
            Self::InputLost => "some input was lost, so all input is ignored up to the next empty line (press Enter twice) or Ctrl-C",
            Self::Parse(_) => "\"{detail}\" is ",
            Self::GomokuNotation => "that is not two whole numbers; for that row and column type {detail}",
            Self::Options => "the options do not suit this game: {detail}",
            Self::OffBoard | Self::CentreOffBoard => "that cell is off the board; rows and columns run from 1 to {detail}",
            Self::Taken => "{detail}; choose a free cell",
            #[cfg(feature = "club")]
            Self::Forbidden => "{detail}, which X may not do in renju",
            Self::StorageFull if !HAS_CODES => "this device holds only {number} moves; you can save or undo",
            Self::StorageFull => "this device holds only {number} moves; you can save, undo, or move the game to a desktop with \"code\"",
            Self::GameOver => "the game is over; type y, n or R, or undo to play on",
            Self::GameNotOver => "the game is not over yet; type new to give it up",
            Self::WrongQuestion => "that cannot be used at this question",
            Self::MissingFeature => "this was built without the feature \"{detail}\"",
            Self::NoSearch if !HAS_CODES => "there is no memory for a search here",
            Self::NoSearch => "there is no memory for a search here; \"code\" moves the game to a desktop",
            Self::NoSuchMove => "this game is only at move {number}",
            Self::NotMeantAsName => "{detail} looks like an answer to another question; type a filename, or put it in quotes",
            Self::EmptyName => "there is no name between the quotes",
            Self::NameTooLong => "that name is too long; the limit is {detail} bytes",
            Self::NotListed => "there is no such save as {file}; ? shows the list",
            Self::CannotLoad => "cannot load {file}: {detail}",
            Self::CannotSave => "cannot save to {file}: {detail}",
            Self::CannotDelete => "cannot delete {file}: {detail}",
            Self::DeletingUnsupported => "saved games cannot be deleted here",
            Self::NotDeletable => "cannot delete {file}: it is not a saved game, and text stays even with a code in it",
            Self::NothingToContinue => "there is no interrupted game to continue",
            Self::CannotContinue => "cannot continue the interrupted game: {detail}",
            Self::BadPaste => "cannot load the pasted game: {detail}",
            Self::PasteAtWrongQuestion => "a game code cannot be used at this question; paste it when asked about resuming a game",
            Self::PasteOfOtherGame(_) => "that code cannot be used at this question: {detail}. To load it instead, type ",
            Self::AbandonedPaste => "the pasted game was abandoned before its END line",
        }
    }
}

impl HowToLoad {
    pub(super) const fn answers(self) -> &'static str {
        match self {
            Self::Rematch => "R",
            Self::Again => "y and B",
            Self::New => "new and B",
            Self::Discard => "new, y (which discards this game) and B",
        }
    }
}
