//! Valid values from a fuzzer's bytes, for fuzzing code that is built on this crate.

use arbitrary::{Arbitrary, Error, Result, Unstructured};

use crate::board::SizeLimit;
use crate::dialogue::{Input, Request};
use crate::player::MAX_PLAYERS;
use crate::table::{Command, Name};
use crate::{
    BoardSize, Cell, Direction, Game, Level, Outcome, Player, PlayerCount, Rules, Seat, Seed,
    Storage, WinLength,
};

const NO_LIMIT: SizeLimit = SizeLimit { size: BoardSize::MAX.get(), players: MAX_PLAYERS as u8 };

/// Any rules that can be won. A fifth are on 3 by 3, and most others are on a board that soon fills
/// or is about the size of gomoku's. A quarter are [`exact`](Rules::exact).
impl<'a> Arbitrary<'a> for Rules {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        rules_within(NO_LIMIT, bytes)
    }
}

fn rules_within(limit: SizeLimit, bytes: &mut Unstructured<'_>) -> Result<Rules> {
    let (players, sizes, wins) = match bytes.int_in_range(0..=9)? {
        0..=1 => (2..=2, 3..=3, 3..=3),
        2..=4 => (2..=3, 3..=8, 3..=5),
        5..=7 => (2..=2, 9..=20, 4..=6),
        8 => (2..=NO_LIMIT.players, 1..=70, 1..=8),
        _ => (2..=4, 1..=NO_LIMIT.size, 2..=if bytes.arbitrary()? { NO_LIMIT.size } else { 8 }),
    };
    let mut checked = || {
        let players =
            PlayerCount::new(bytes.int_in_range(players.clone()).ok()?.min(limit.players)).ok()?;
        let size = BoardSize::new(bytes.int_in_range(sizes.clone()).ok()?.min(limit.size)).ok()?;
        let win = WinLength::new(bytes.int_in_range(wins.clone()).ok()?).ok()?;
        Rules::new(players, size, win.min(WinLength::longest(players, size))).ok()
    };
    let rules = checked().ok_or(Error::IncorrectFormat)?;
    Ok(if one_in(4, bytes)? { rules.exact() } else { rules })
}

/// An [`arbitrary_game`] with any rules that fit the storage, exact ones included.
impl<'a, S: Storage> Arbitrary<'a> for Game<S> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        arbitrary_game(rules_within(S::SIZE_LIMIT.unwrap_or(NO_LIMIT), bytes)?, bytes)
    }
}

/// A game by `rules` that could have been played, with any seats and seed.
///
/// It may be unfinished, tied, or won in any direction. A move takes one to five bytes, so long
/// games need long inputs.
///
/// ```
/// use arbitrary::Unstructured;
/// use tictactoe_core::{Game, Inline, Rules, arbitrary_game};
///
/// let gomoku = Rules::from_numbers(2, 15, 5)?;
/// let game: Game<Inline<15>> = arbitrary_game(gomoku, &mut Unstructured::new(&[5; 100]))?;
/// assert_eq!(game.rules(), gomoku);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// [`Error::IncorrectFormat`] if the rules do not fit the storage.
pub fn arbitrary_game<S: Storage>(rules: Rules, bytes: &mut Unstructured<'_>) -> Result<Game<S>> {
    let mut game = Game::new(rules);
    game.check_room().map_err(|_| Error::IncorrectFormat)?;
    let style = *bytes.choose(&PlayStyle::ALL)?;
    let first_direction = bytes.choose_index(Direction::ALL.len())?;
    game.set_seed(bytes.arbitrary()?);
    for player in rules.players().iter() {
        // Refused for the last person's seat, which then stays as it is.
        let _ = game.set_seat(player, bytes.arbitrary()?);
    }
    let is_cut_short = one_in(4, bytes)?;
    let max_moves = if is_cut_short {
        bytes.int_in_range(0..=rules.size().area().min(40) - 1)? as usize
    } else {
        usize::MAX
    };
    while !game.is_over() && game.move_count() < max_moves.min(game.capacity()) && !bytes.is_empty()
    {
        let direction =
            Direction::ALL[(first_direction + game.turn().index()) % Direction::ALL.len()];
        let cell = next_move(&game, style, direction, bytes)?;
        let outcome = game.play(cell).map_err(|_| Error::IncorrectFormat)?;
        if style == PlayStyle::AvoidingWins && matches!(outcome, Some(Outcome::Win(_))) {
            replace_win(&mut game, cell);
        }
    }
    Ok(game)
}

/// How the players of one game choose their moves.
#[derive(Clone, Copy, PartialEq, Eq)]
enum PlayStyle {
    Random,
    /// They mostly extend a line. Otherwise few games on a large board would be won.
    Attacking,
    /// They avoid winning, which makes ties and long games.
    AvoidingWins,
}

impl PlayStyle {
    const ALL: [Self; 3] = [Self::Random, Self::Attacking, Self::AvoidingWins];
}

/// A free cell of a game that is not over.
fn next_move<S: Storage>(
    game: &Game<S>,
    style: PlayStyle,
    direction: Direction,
    bytes: &mut Unstructured<'_>,
) -> Result<Cell> {
    let size = game.rules().size();
    let [kind, detail] = bytes.arbitrary::<u8>().map(|byte| [byte % 8, byte / 8])?;
    let own_last = game.moves().nth_back(usize::from(game.rules().players().get()) - 1);
    let preferred = match (kind, own_last) {
        (0..=6, Some(mark)) if style == PlayStyle::Attacking => [1, -1]
            .into_iter()
            .filter_map(|sign| {
                let mut line = (1..).map(|steps| mark.step(direction, sign * steps));
                line.find(|&cell| game.owner(cell) != Some(game.turn()))
            })
            .find(|&cell| game.is_free(cell)),
        (0..=4, Some(mark)) => {
            let steps = [1, -1, 2, -2][usize::from(detail / 4 % 4)];
            Some(mark.step(Direction::ALL[usize::from(detail % 4)], steps))
        }
        (5, _) => {
            let edge = if detail % 2 == 0 { 1 } else { size.get() };
            let along = bytes.int_in_range(1..=size.get())?;
            Some(if detail / 2 % 2 == 0 { Cell::new(edge, along) } else { Cell::new(along, edge) })
        }
        _ => None,
    };
    if let Some(cell) = preferred.filter(|&cell| game.is_free(cell)) {
        return Ok(cell);
    }
    // Counting to a free cell is slow on a large board, where most cells are free anyway.
    let index = bytes.int_in_range(0..=size.area() - 1)?;
    let anywhere = size.cell_at(index).filter(|&cell| game.is_free(cell));
    anywhere.or_else(|| game.random_move(index.into())).ok_or(Error::IncorrectFormat)
}

/// Replaces the `winning` move with one of the first few free cells that does not win, if any.
fn replace_win<S: Storage>(game: &mut Game<S>, winning: Cell) {
    game.undo();
    let others: heapless::Vec<Cell, 8> = game.legal_moves().take(8).collect();
    for cell in others {
        if !matches!(game.play(cell), Ok(Some(Outcome::Win(_)))) {
            return;
        }
        game.undo();
    }
    let _ = game.play(winning);
}

/// True once in `odds` times, and false once the bytes have run out.
fn one_in(odds: u8, bytes: &mut Unstructured<'_>) -> Result<bool> {
    Ok(bytes.int_in_range(1..=odds)? == odds)
}

/// Mostly on or just off a small board, and now and then any pair of numbers.
impl<'a> Arbitrary<'a> for Cell {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        let range =
            bytes.choose(&[1..=3, 1..=3, 0..=4, 1..=8, 1..=15, 0..=21, 0..=1000, 0..=u16::MAX])?;
        Ok(Self::new(bytes.int_in_range(range.clone())?, bytes.int_in_range(range.clone())?))
    }
}

impl<'a> Arbitrary<'a> for Level {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        bytes.choose(&Self::ALL).copied()
    }
}

impl<'a> Arbitrary<'a> for Seat {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        Ok(bytes.arbitrary::<Option<Level>>()?.map_or(Self::Person, Self::Computer))
    }
}

impl<'a> Arbitrary<'a> for Seed {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        bytes.arbitrary().map(Self)
    }
}

/// Mostly one of the first three.
impl<'a> Arbitrary<'a> for Player {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        let players = if one_in(4, bytes)? { MAX_PLAYERS } else { 3 };
        bytes.choose_index(players).map(Self::nth)
    }
}

/// Mostly moves, so that a run of them gets to the end of small games.
impl<'a> Arbitrary<'a> for Command {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        Ok(match bytes.int_in_range(0..=35)? {
            0..=20 => Self::Play(bytes.arbitrary()?),
            21..=22 => Self::Undo,
            23 => Self::UndoTo(bytes.int_in_range(0..=12)?),
            24..=26 => Self::Redo,
            27 => Self::Seat(bytes.arbitrary()?, bytes.arbitrary()?),
            28..=29 => Self::Rematch,
            30..=31 => Self::Swap,
            32 => {
                let name = bytes.choose(&[
                    "",
                    "Mia",
                    "mia",
                    "Tom",
                    "1,2",
                    "Zoë 龍",
                    "twenty-four bytes of it!",
                    "Константинова-Преображенская",
                ])?;
                Self::Name(bytes.arbitrary()?, Name::new(name))
            }
            33 => Self::Resign,
            34 => Self::Level(bytes.arbitrary()?),
            _ => Self::Tie,
        })
    }
}

/// Answers to the questions that set a game up. Those that lead to one come up most.
const ANSWERS: &str =
    "n|n|n|n|n|n|n|n|y|1|2|2|2|2|3|3|3|3|3|3|3|3|4|4|5|15|26|exactly 3|b|q|r||game";
const MOVES: &str = "1 1|1 2|1 3|2 1|2 2|2 3|3 1|3 2|3 3|4,4|8 8|0 1";
const COMMANDS: &str = "?|undo|undo to 1|redo|hint|why|review|moves|show 1|score|swap|board|\
    view 3|view all|code|new|continue|save|save game|delete game|computer O|computer X easy|\
    computer O hard|human O|level 3";

/// Mostly answers, moves and commands that mean something, so that a run of them gets into a
/// game and on with it. The rest is raw bytes and every other kind of input.
impl<'a> Arbitrary<'a> for Input<'a> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        let line_from = |lines: &'static str, bytes: &mut Unstructured<'a>| {
            let index = bytes.choose_index(lines.split('|').count())?;
            Ok(Self::Line(lines.split('|').nth(index).unwrap_or_default().as_bytes()))
        };
        match bytes.arbitrary::<u8>()? {
            0..=84 => line_from(ANSWERS, bytes),
            85..=144 => line_from(MOVES, bytes),
            145..=189 => line_from(COMMANDS, bytes),
            190..=234 => {
                bytes.arbitrary().map(|cell| Self::Request(Request::Table(Command::Play(cell))))
            }
            235..=246 => {
                let length = bytes.int_in_range(0..=40)?.min(bytes.len());
                let mut lines = bytes.bytes(length)?.split(|byte| b"\r\n".contains(byte));
                Ok(Self::Line(lines.next().unwrap_or_default()))
            }
            247..=248 => Ok(Self::NotText),
            249..=250 => Ok(Self::TooLong { limit: bytes.arbitrary::<u8>()?.into() }),
            251..=252 => Ok(Self::Cancel),
            253..=254 => Ok(Self::Lost),
            255 => Ok(Self::End),
        }
    }
}
