//! Arbitrary tables, and commands for them.

use arbitrary::{Arbitrary, Result, Unstructured};

use super::game::{PlayStyle, empty_game, next_move};
use super::values::rules_for;
use crate::table::{Command, Name, Table};
use crate::{Player, Rules, Storage};

/// The most commands that go into an arbitrary table.
const MAX_COMMANDS: u8 = 120;

/// An [`arbitrary_table`] with any rules that fit the storage, of every variant.
impl<'a, S: Storage> Arbitrary<'a> for Table<S> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        arbitrary_table(rules_for::<S>(bytes)?, bytes)
    }
}

/// A table by `rules`, with any seats, after up to 120 [commands](arbitrary_command). So it may have
/// names, a score, moves to redo and any ending.
///
/// # Errors
///
/// [`arbitrary::Error::IncorrectFormat`] if the rules do not fit the storage.
pub fn arbitrary_table<S: Storage>(rules: Rules, bytes: &mut Unstructured<'_>) -> Result<Table<S>> {
    let mut table = Table::new(empty_game(rules, bytes)?);
    for _ in 0..bytes.int_in_range(0..=MAX_COMMANDS)? {
        // A refused command changes nothing.
        let _ = table.submit(arbitrary_command(&table, bytes)?);
    }
    Ok(table)
}

/// A command that suits `table` as it stands. Most are legal moves that build lines, so a run of them
/// finishes games even on a large board. A few are of every other kind, and a few get refused.
///
/// ```
/// use arbitrary::Unstructured;
/// use tictactoe_core::{Game, Inline, Rules, arbitrary_command, table::Table};
///
/// let mut table = Table::new(Game::<Inline<15>>::new(Rules::from_numbers(2, 15, 5)?));
/// let mut bytes = Unstructured::new(&[1; 100]);
/// while !table.is_over() && !bytes.is_empty() {
///     let _ = table.submit(arbitrary_command(&table, &mut bytes)?);
/// }
/// assert!(table.is_over());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// [`arbitrary::Error::IncorrectFormat`] if the table's rules do not fit its storage.
pub fn arbitrary_command<S: Storage>(
    table: &Table<S>,
    bytes: &mut Unstructured<'_>,
) -> Result<Command> {
    let game = table.game();
    let player = |bytes: &mut Unstructured<'_>| {
        bytes.choose_index(game.rules().players().get().into()).map(Player::nth)
    };
    Ok(match bytes.arbitrary::<u8>()? {
        0..=59 if table.is_over() => Command::Rematch,
        60..=119 if table.is_over() => Command::Swap,
        120..=169 if table.is_over() => Command::Undo,
        170..=199 if table.is_over() => bytes.arbitrary()?,
        0..=39 if table.undone().len() > 0 => Command::Redo,
        40..=59 if table.is_dead() => Command::Tie,
        #[cfg(feature = "club")]
        0..=199 if !table.choices().is_empty() => Command::Choose(*bytes.choose(table.choices())?),
        0..=199 => {
            // The seed chooses these, so that they stay the same for a whole game.
            let choice = (game.seed().0 % 8) as usize;
            let style = [PlayStyle::Attacking, PlayStyle::Random][choice % 2];
            Command::Play(next_move(game, style, choice / 2, bytes)?)
        }
        200..=211 => Command::Undo,
        212..=215 => Command::UndoTo(game.move_count().saturating_sub(bytes.int_in_range(0..=8)?)),
        216..=225 => Command::Seat(player(bytes)?, bytes.arbitrary()?),
        226..=229 => Command::Level(bytes.arbitrary()?),
        230..=237 => Command::Name(player(bytes)?, name(bytes)?),
        238 => Command::Resign,
        _ => bytes.arbitrary()?,
    })
}

/// Mostly moves on a small board. For one that suits a given table, use [`arbitrary_command`].
impl<'a> Arbitrary<'a> for Command {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        Ok(match bytes.int_in_range(0..=35)? {
            #[cfg(feature = "club")]
            20 => Self::Choose(*bytes.choose(&crate::table::Choice::ALL)?),
            0..=20 => Self::Play(bytes.arbitrary()?),
            21..=22 => Self::Undo,
            23 => Self::UndoTo(bytes.int_in_range(0..=12)?),
            24..=26 => Self::Redo,
            27 => Self::Seat(bytes.arbitrary()?, bytes.arbitrary()?),
            28..=29 => Self::Rematch,
            30..=31 => Self::Swap,
            32 => Self::Name(bytes.arbitrary()?, name(bytes)?),
            33 => Self::Resign,
            34 => Self::Level(bytes.arbitrary()?),
            _ => Self::Tie,
        })
    }
}

/// Some differ only in letter case, so that they clash.
fn name(bytes: &mut Unstructured<'_>) -> Result<Option<Name>> {
    const NAMES: &[&str] = &[
        "",
        "Mia",
        "mia",
        "Tom",
        "1,2",
        "Zoë 龍",
        "twenty-four bytes of it!",
        "Константинова-Преображенская",
    ];
    bytes.choose(NAMES).map(|text| Name::new(text))
}
