//! One puzzle: what it asks for, which moves do that, and how it helps.

use std::fmt;

use tictactoe_core::coach::{Coach, Judgement};
use tictactoe_core::opponent::{Defence, Engine, Limits, Prospect, ThreatWin};
use tictactoe_core::{Cell, Dense, Game, MoveError, Player};

/// The longest win that a puzzle asks for, or asks to be stopped.
pub const MAX_DEPTH: u8 = 8;
/// The positions that the search for a position's win may take. That is a tenth of a second or so.
const FINDING_POSITIONS: u32 = 300_000;
/// A player's move is checked with so many more that a right one is never refused for want of time.
const CHECKING_POSITIONS: u32 = 100 * FINDING_POSITIONS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Win by continuous threats in this many moves, the last included. No such win is shorter.
    Win(u8),
    /// Stop the other player's win by continuous threats.
    Survive,
    /// Come within 5 points of the best move's chances.
    Improve,
}

/// It displays as the line that sets it, such as `X to play and win in 3.`
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub game: Game<Dense>,
    /// For a win, it counts the moves that are left.
    pub goal: Goal,
}

/// What has come of a player's move.
#[derive(Debug)]
pub enum Attempt {
    /// It has been played, and so has the toughest reply, if the game goes on.
    Correct { reply: Option<Cell>, is_solved: bool },
    /// Nothing has been played. The words follow `Not that: `.
    Wrong { why: String, reply: Option<Cell> },
}

impl Puzzle {
    /// The puzzle in the position before `game`'s last move, if it has one that this move fails.
    pub fn of_mistake(mut game: Game<Dense>, engine: &mut Engine<'_>) -> Option<Self> {
        let mistake = game.undo()?;
        let win = find_win(&game, game.turn(), MAX_DEPTH, engine).map(|win| Goal::Win(win.moves));
        let defence = Self::is_defence(&game, MAX_DEPTH, engine).then_some(Goal::Survive);
        let puzzles = [win, defence, Some(Goal::Improve)].into_iter().flatten();
        let mut puzzles = puzzles.map(|goal| Self { game: game.clone(), goal });
        puzzles.find(|it| matches!(it.clone().attempt(mistake, engine), Ok(Attempt::Wrong { .. })))
    }

    /// Whether the mover has no win, faces one of at most `depth` moves, and can survive.
    pub(super) fn is_defence(game: &Game<Dense>, depth: u8, engine: &mut Engine<'_>) -> bool {
        if find_win(game, opponent(game), depth, engine).is_none() {
            return false;
        }
        let Some((best, prospect)) = coach(engine).best_move(game) else { return false };
        let limits = Limits::positions(FINDING_POSITIONS);
        !matches!(prospect, Prospect::Win { .. } | Prospect::Loss { .. })
            && after(game, best).is_ok_and(|next| {
                next.is_over() || engine.find_win(&next, next.turn(), MAX_DEPTH, limits) == Ok(None)
            })
    }

    /// Checks a move, and plays it if it is right.
    pub fn attempt(&mut self, cell: Cell, engine: &mut Engine<'_>) -> Result<Attempt, MoveError> {
        let mut next = after(&self.game, cell)?;
        let verdict = match self.goal {
            _ if next.winning_lines().next().is_some() => Ok(None),
            Goal::Win(moves) => check_threat(&next, moves - 1, engine),
            Goal::Survive => check_defence(&self.judge(cell, engine)?, &next, engine),
            Goal::Improve => {
                let judgement = self.judge(cell, engine)?;
                if judgement.is_good() {
                    Ok(reply_of(&judgement))
                } else {
                    Err(refusal(&judgement))
                }
            }
        };
        let reply = match verdict {
            Ok(reply) => reply,
            Err(wrong) => return Ok(wrong),
        };
        reply.map(|reply| next.play(reply)).transpose()?;
        let is_solved = next.is_over() || !matches!(self.goal, Goal::Win(_));
        if let (Goal::Win(moves), false) = (&mut self.goal, is_solved) {
            *moves -= 1;
        }
        self.game = next;
        Ok(Attempt::Correct { reply, is_solved })
    }

    fn judge(&self, cell: Cell, engine: &mut Engine<'_>) -> Result<Judgement, MoveError> {
        coach(engine).judge(&self.game, cell).ok_or(MoveError::GameOver)
    }

    /// The moves that solve it from here, with the toughest replies between them.
    pub fn solution(&self, engine: &mut Engine<'_>) -> Vec<Cell> {
        let (mut puzzle, mut line) = (self.clone(), Vec::new());
        while let Some(cell) = puzzle.right_move(engine)
            && let Ok(Attempt::Correct { reply, is_solved }) = puzzle.attempt(cell, engine)
        {
            line.extend([cell].into_iter().chain(reply));
            if is_solved {
                break;
            }
        }
        line
    }

    /// A move that does what is asked.
    pub fn right_move(&self, engine: &mut Engine<'_>) -> Option<Cell> {
        let Goal::Win(moves) = self.goal else {
            return coach(engine).best_move(&self.game).map(|(cell, _)| cell);
        };
        let limits = Limits::positions(CHECKING_POSITIONS);
        Some(engine.find_win(&self.game, self.game.turn(), moves, limits).ok()??.cell)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to play and ", self.game.turn())?;
        match self.goal {
            Goal::Win(moves) => write!(f, "win in {moves}."),
            Goal::Survive => f.write_str("survive."),
            Goal::Improve => f.write_str("find a better move."),
        }
    }
}

/// The toughest reply to a right move, or else the [`Attempt::Wrong`].
type Verdict = Result<Option<Cell>, Attempt>;

/// Whether the move that has led to `next` wins by threats in `moves_left` more.
fn check_threat(next: &Game<Dense>, moves_left: u8, engine: &mut Engine<'_>) -> Verdict {
    let (defender, attacker) = (next.turn(), opponent(next));
    let defence = engine.find_defence(next, moves_left, Limits::positions(CHECKING_POSITIONS));
    let (reply, fault) = match defence {
        Ok(Defence::Delays(reply)) => return Ok(Some(reply)),
        _ if moves_left == 0 => (None, "it does not win at once".into()),
        Ok(Defence::Holds(reply)) => {
            let moves = if moves_left == 1 { "move".into() } else { format!("{moves_left} moves") };
            (Some(reply), format!("{attacker} then has no sure win in the next {moves}"))
        }
        _ => (None, format!("it makes no threat that {defender} must answer")),
    };
    let mut coach = coach(engine);
    let reply = reply.or_else(|| coach.best_move(next).map(|(cell, _)| cell));
    let answer = reply.and_then(|cell| Some((cell, coach.reason(next, cell)?)));
    let answer =
        answer.map(|(cell, it)| format!(" {defender} can answer at {cell}{}.", it.as_clause()));
    Err(Attempt::Wrong { why: format!("{fault}.{}", answer.unwrap_or_default()), reply })
}

/// Whether the move that has led to `next` leaves the other player no win that can be found.
fn check_defence(judgement: &Judgement, next: &Game<Dense>, engine: &mut Engine<'_>) -> Verdict {
    let attacker = next.turn();
    match find_win(next, attacker, MAX_DEPTH, engine) {
        Some(ThreatWin { cell, moves, .. }) => {
            let reason = coach(engine).reason(next, cell).map(|it| it.as_clause().to_string());
            let why = match moves {
                1 => format!("{attacker} can win at {cell}."),
                _ => format!(
                    "{attacker} can answer at {cell}{}. Then {attacker} wins in {moves} moves.",
                    reason.unwrap_or_default()
                ),
            };
            Err(Attempt::Wrong { why, reply: Some(cell) })
        }
        None if matches!(judgement.suggestion().prospect, Prospect::Loss { .. }) => {
            Err(refusal(judgement))
        }
        None => Ok(reply_of(judgement)),
    }
}

fn refusal(judgement: &Judgement) -> Attempt {
    Attempt::Wrong { why: judgement.consequence().to_string(), reply: reply_of(judgement) }
}

fn reply_of(judgement: &Judgement) -> Option<Cell> {
    judgement.suggestion().line().get(1).copied()
}

/// `player`'s shortest win by threats, if one is found in good time.
pub(super) fn find_win(
    game: &Game<Dense>,
    player: Player,
    depth: u8,
    engine: &mut Engine<'_>,
) -> Option<ThreatWin> {
    engine.find_win(game, player, depth, Limits::positions(FINDING_POSITIONS)).ok()?
}

/// The same coach as `why` has.
pub(super) fn coach<'a>(engine: &'a mut Engine<'_>) -> Coach<'a> {
    Coach::new(engine, Limits::positions(Limits::AMPLE_POSITIONS))
}

pub(super) fn opponent(game: &Game<Dense>) -> Player {
    game.rules().players().after(game.turn())
}

fn after(game: &Game<Dense>, cell: Cell) -> Result<Game<Dense>, MoveError> {
    let mut next = game.clone();
    next.play(cell).map(|_| next)
}
