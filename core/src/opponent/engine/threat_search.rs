//! An exact search for wins by continuous threats, for puzzles. It prunes nothing that could matter,
//! and does not use the network.
//!
//! A threat is a move after which its player could win in one move or in two: a four, an open three,
//! or the preparation of a double four.

use super::arena::Arena;
use super::limits::{Budget, Limits, Stopped};
use super::pattern::{Patterns, Shape, Threat};
use super::position::{MAX_PLY, Position};
use super::region::{MAX_SIDE, STEPS, Square, SquareSet};
use super::{Engine, tactics, uses_alpha_beta};
use crate::board::Storage;
use crate::cell::Cell;
use crate::game::Game;
use crate::opponent::snapshot::{DynGame, Snapshot};
use crate::player::Player;
use crate::rules::Rules;

const MAX_MOVES: u8 = (MAX_PLY / 2 - 1) as u8;
/// 65,536, or as many as a 16-bit `usize` can count.
const MAX_TABLE_WORDS: usize = (1_usize << 8).saturating_mul(1 << 8);

/// A win in which every move but the last makes a threat. See [`Engine::find_win`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ThreatWin {
    /// The first move.
    pub cell: Cell,
    /// How many of the winner's moves it takes against the best defence, the last included.
    pub moves: u8,
}

/// The best answer to a move that was meant as a threat. See [`Engine::find_defence`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Defence {
    /// There is no threat to answer.
    NotNeeded,
    /// After this move, the attacker has no win by threats within the limit.
    Holds(Cell),
    /// Every move loses, and this one loses last.
    Delays(Cell),
}

/// A search for threats has no answer: its limits ended it, the game is over, or it
/// [does not know the rules](Engine::searches_threats).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search for threats could not decide")]
pub struct Undecided;

impl Engine<'_> {
    /// Whether [`find_win`](Self::find_win) and [`find_defence`](Self::find_defence) work under these
    /// rules: two players, 3 to 6 in a row, and a board of up to 30 by 30.
    pub fn searches_threats(rules: Rules) -> bool {
        uses_alpha_beta(rules) && rules.size().get() <= MAX_SIDE
    }

    /// The shortest win by continuous threats that `player` would have if it were their turn, in at
    /// most `max_moves` of their moves. A threat is a move that would win within two more.
    ///
    /// ```
    /// use tictactoe_core::opponent::{Engine, Limits};
    /// use tictactoe_core::{Cell, Game, Player, Sparse};
    ///
    /// let mut memory = vec![0; Engine::MIN_WORDS];
    /// let mut engine = Engine::new(&mut memory).unwrap();
    /// let mut game = Game::<Sparse<9>>::default();
    /// game.play(Cell::new(1, 1))?;
    /// game.play(Cell::new(1, 2))?;
    ///
    /// let win = engine.find_win(&game, Player::X, 5, Limits::positions(1_000)).unwrap();
    /// assert_eq!(win.map(|win| win.moves), Some(3));
    /// # Ok::<(), tictactoe_core::MoveError>(())
    /// ```
    ///
    /// # Errors
    /// If the search cannot tell whether there is one.
    pub fn find_win<S: Storage>(
        &mut self,
        game: &Game<S>,
        player: Player,
        max_moves: u8,
        limits: Limits<'_>,
    ) -> Result<Option<ThreatWin>, Undecided> {
        self.search_threats(game, player, limits, |search| {
            let win = search.shortest_win(max_moves)?;
            let region = search.position.region;
            Ok(win.map(|(square, moves)| ThreatWin { cell: region.cell_of(square), moves }))
        })
    }

    /// The mover's best defence against a win by continuous threats in at most `max_moves` more of the
    /// other player's moves.
    ///
    /// # Errors
    /// If the search cannot tell whether there is one.
    pub fn find_defence<S: Storage>(
        &mut self,
        game: &Game<S>,
        max_moves: u8,
        limits: Limits<'_>,
    ) -> Result<Defence, Undecided> {
        self.search_threats(game, game.turn(), limits, |search| search.best_defence(max_moves))
    }

    fn search_threats<S: Storage, T>(
        &mut self,
        game: &Game<S>,
        mover: Player,
        mut limits: Limits<'_>,
        run: impl FnOnce(&mut ThreatSearch<'_, '_>) -> Result<T, Stopped>,
    ) -> Result<T, Undecided> {
        if game.is_over() || !Self::searches_threats(game.rules()) {
            return Err(Undecided);
        }
        let game: &dyn DynGame = game;
        game.with_analysis_snapshot(|snapshot| {
            let snapshot = Snapshot { mover, ..*snapshot };
            run(&mut ThreatSearch::new(&snapshot, self.scratch(), Budget::new(&mut limits)))
        })
        .or(Err(Undecided))
    }
}

struct ThreatSearch<'a, 'b> {
    position: Position<'a>,
    budget: Budget<'a, 'b>,
    /// The positions in which the attacker has no win. An entry is the position's hash, with the
    /// number of moves that were searched in its lowest byte.
    failures: &'a mut [u64],
}

impl<'a, 'b> ThreatSearch<'a, 'b> {
    fn new(snapshot: &Snapshot<'_>, mut memory: Arena<'a>, budget: Budget<'a, 'b>) -> Self {
        let patterns = Patterns::new(snapshot.rules, &mut memory, false);
        let position = Position::new(snapshot, patterns, &mut memory);
        let failures = memory.take(memory.0.len().min(MAX_TABLE_WORDS));
        failures.fill(0);
        Self { position, budget, failures }
    }

    /// The first move and the length of the mover's shortest win.
    fn shortest_win(&mut self, max_moves: u8) -> Result<Option<(Square, u8)>, Stopped> {
        for moves in 1..=max_moves.min(MAX_MOVES) {
            if let Some(square) = self.attack(moves)? {
                return Ok(Some((square, moves)));
            }
        }
        Ok(None)
    }

    fn best_defence(&mut self, max_moves: u8) -> Result<Defence, Stopped> {
        let (defender, region) = (self.position.mover, self.position.region);
        if let Some(win) = self.position.find(defender, Threat::Win) {
            return Ok(Defence::Holds(region.cell_of(win)));
        }
        let Some((mut best, defences)) = self.defences() else { return Ok(Defence::NotNeeded) };
        if !self.position.allows(best) {
            best = self.position.moves().next().ok_or(Stopped)?;
        }
        let soonest = if self.position.has(defender.other(), Threat::Win) { 1 } else { 2 };
        if max_moves < soonest {
            return Ok(Defence::Holds(region.cell_of(best)));
        }
        // A four only puts the loss off, so it is chosen only if it does better than the rest.
        let fours = self.position.fours(defender).clone();
        let others = defences.iter().filter(|&square| !fours.contains(square));
        let mut longest = 0;
        for square in others.chain(defences.iter().filter(|&square| fours.contains(square))) {
            self.position.play(square);
            let win = self.shortest_win(max_moves);
            self.position.undo();
            match win? {
                None => return Ok(Defence::Holds(region.cell_of(square))),
                Some((_, moves)) if moves > longest => (best, longest) = (square, moves),
                Some(_) => {}
            }
        }
        Ok(Defence::Delays(region.cell_of(best)))
    }

    /// A move with which the mover wins in at most `moves`.
    fn attack(&mut self, moves: u8) -> Result<Option<Square>, Stopped> {
        let (position, hash) = (&self.position, self.position.hash);
        let win = position.find(position.mover, Threat::Win);
        if win.is_some() || moves == 1 {
            return Ok(win);
        }
        let block = position.find(position.mover.other(), Threat::Win);
        let fork = position.find(position.mover, Threat::Fork);
        // In renju, O also wins by a four that X may not block, and a fork may leave X no move.
        let is_o_in_renju = position.forbidden(position.mover.other()).is_some();
        let is_settled = match fork {
            Some(_) => !(is_o_in_renju && position.may_leave_x_no_move()),
            None => moves == 2 && !is_o_in_renju,
        };
        if block.is_none() && is_settled {
            return Ok(fork);
        }
        let slot = (hash >> 32) as usize % self.failures.len();
        if (self.failures[slot] ^ hash) >> 8 == 0 && self.failures[slot] as u8 >= moves {
            return Ok(None);
        }
        let mut groups = [SquareSet::EMPTY; 2];
        match block {
            Some(block) => groups[0].insert(block),
            None => groups = self.threats(),
        }
        if let Some(forbidden) = position.forbidden(position.mover) {
            groups = groups.map(|group| group.without(forbidden));
        }
        for square in groups.iter().flat_map(SquareSet::iter) {
            self.budget.count_node()?;
            self.position.play(square);
            let holds = self.defend(moves - 1);
            self.position.undo();
            if !holds? {
                return Ok(Some(square));
            }
        }
        self.failures[slot] = hash & !0xFF | u64::from(moves);
        Ok(None)
    }

    /// Whether the mover can stop the other side from winning in `moves`.
    fn defend(&mut self, moves: u8) -> Result<bool, Stopped> {
        let (defender, attacker) = (self.position.mover, self.position.mover.other());
        if self.position.has(defender, Threat::Win)
            || self.position.move_count() == 0
            || moves == 1 && !self.position.has(attacker, Threat::Win)
        {
            return Ok(true);
        }
        let Some((_, defences)) = self.defences() else { return Ok(true) };
        for square in defences.iter() {
            self.budget.count_node()?;
            self.position.play(square);
            let win = self.attack(moves);
            self.position.undo();
            if win?.is_none() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The cell where the other side threatens to win or to fork, and every move that may answer that.
    fn defences(&self) -> Option<(Square, SquareSet)> {
        let attacker = self.position.mover.other();
        if let Some(block) = self.position.find(attacker, Threat::Win) {
            let mut defences = SquareSet::EMPTY;
            defences.set(block, self.position.allows(block));
            return Some((block, defences));
        }
        Some((self.position.find(attacker, Threat::Fork)?, tactics::defences(&self.position)))
    }

    /// Every move that may make a threat: first the double threats, and then the others.
    fn threats(&self) -> [SquareSet; 2] {
        let (position, mover) = (&self.position, self.position.mover);
        let [mut double, mut single] = [SquareSet::EMPTY; 2];
        for square in position.region.squares() {
            match position.threat(mover, square) {
                Threat::None => {}
                Threat::OpenThree | Threat::Four => single.insert(square),
                _ => double.insert(square),
            }
        }
        // A closed three threatens a double four, if its line crosses a cell that makes a four.
        let reach = position.patterns.reach.cast_signed();
        for four in position.fours(mover).iter() {
            for (direction, step) in STEPS.into_iter().enumerate() {
                let line = (-reach..=reach).map(|steps| four.offset(steps * step));
                for square in line.map(|square| Square(square.index() as u16)) {
                    if position.pattern(mover, square, direction).is_at_least(Shape::Three)
                        && !double.contains(square)
                    {
                        single.insert(square);
                    }
                }
            }
        }
        [double, single]
    }
}
