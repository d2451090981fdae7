//! Makes new puzzles. A stronger level plays a weaker one, and the end of their game is searched for a
//! position of the kind that is wanted.

use tictactoe_core::opponent::{Engine, Limits, choose};
use tictactoe_core::{Dense, Game, Level, Outcome, Player, Rules, Seed};

use super::puzzle::{Goal, Puzzle, find_win};

/// The search gives up once its games have had this many moves.
const MAX_MOVES_PLAYED: usize = 4_000;
/// A longer game is too crowded to make a good puzzle.
const MAX_GAME_MOVES: usize = 70;
/// How many of the loser's last turns are looked at for a defence.
const MAX_TURNS_BACK: usize = 8;

/// The kind of puzzle that is wanted. In each, X is to play.
#[derive(Clone, Copy, Debug)]
pub enum Wanted {
    /// A win in just so many moves.
    Win(u8),
    /// A defence against a win in just so many moves.
    Defence(u8),
}

/// A new puzzle, or `None` if the rules seem to have none of that kind. The same seed gives the same one.
pub fn generate(
    rules: Rules,
    wanted: Wanted,
    seed: Seed,
    engine: &mut Engine<'_>,
) -> Option<Puzzle> {
    let mut moves_played = 0;
    for round in 0.. {
        let winner = if matches!(wanted, Wanted::Win(_)) { Player::X } else { Player::O };
        let game = play(rules, winner, round, seed, engine);
        moves_played += game.move_count();
        let puzzle = match wanted {
            _ if game.outcome() != Some(Outcome::Win(winner)) => None,
            Wanted::Win(depth) => win_in(game, depth, engine),
            Wanted::Defence(depth) => defence_in(game, depth, engine),
        };
        if puzzle.is_some() || moves_played > MAX_MOVES_PLAYED {
            return puzzle;
        }
    }
    None
}

/// A game that `winner` is meant to win. In later rounds the other side is weaker at times, for rules
/// under which good players tie.
fn play(
    rules: Rules,
    winner: Player,
    round: u64,
    seed: Seed,
    engine: &mut Engine<'_>,
) -> Game<Dense> {
    let is_small =
        rules.size().get() < 2 * rules.win_length().get() || rules.win_length().get() < 5;
    let (stronger, weaker) = match (is_small, round % 4) {
        (true, turn) => (Level::Normal, Level::ALL[turn as usize]),
        (false, 3) if round > 8 => (Level::Eight, Level::Three),
        (false, _) => (Level::Eight, Level::Six),
    };
    let mut game = Game::new(rules);
    game.set_seed(Seed(seed.0.rotate_left(16) ^ round));
    while game.move_count() < MAX_GAME_MOVES {
        // `easy` varies the opening, and keeps its marks together.
        let level = match game.turn() == winner {
            _ if game.move_count() < 3 => Level::Easy,
            true => stronger,
            false => weaker,
        };
        let search = &mut engine.search(Limits::positions(Limits::AMPLE_POSITIONS));
        if choose(&game, level, search).is_none_or(|cell| game.play(cell).is_err()) {
            break;
        }
    }
    game
}

/// Goes back through a game that X has won, for as long as X has a win within `depth`.
fn win_in(mut game: Game<Dense>, depth: u8, engine: &mut Engine<'_>) -> Option<Puzzle> {
    game.undo();
    while find_win(&game, Player::X, depth, engine)?.moves < depth {
        game.undo().and(game.undo())?;
    }
    (game.move_count() > 0).then_some(Puzzle { game, goal: Goal::Win(depth) })
}

/// Goes back through a game that X has lost, to a threat that X could still have stopped.
fn defence_in(mut game: Game<Dense>, depth: u8, engine: &mut Engine<'_>) -> Option<Puzzle> {
    for _ in 0..MAX_TURNS_BACK {
        game.undo().and(game.undo()).filter(|_| game.move_count() > 0)?;
        if find_win(&game, Player::O, depth, engine).is_some_and(|win| win.moves == depth)
            && Puzzle::is_defence(&game, depth, engine)
        {
            return Some(Puzzle { game, goal: Goal::Survive });
        }
    }
    None
}
