//! A table once more, as lists, with the plain model for its rules.

use tictactoe_core::table::{Command, Name, Table};
use tictactoe_core::{Cell, Outcome, Player, Rules, Seat, Storage};

use crate::games::model_for;
use crate::model::Verdict;

/// Whoever sits in one place.
#[derive(Clone, Default)]
struct Holder {
    seat: Seat,
    name: Option<Name>,
    earlier_wins: u32,
}

/// A series of games.
pub struct PlainTable {
    rules: Rules,
    holders: Vec<Holder>,
    earlier_ties: u32,
    moves: Vec<Cell>,
    /// The next one first.
    undone: Vec<Cell>,
    agreed: Option<Outcome>,
}

impl PlainTable {
    /// People at an empty board.
    pub fn new(rules: Rules) -> Self {
        let holders = vec![Holder::default(); rules.players().get().into()];
        Self {
            rules,
            holders,
            earlier_ties: 0,
            moves: Vec::new(),
            undone: Vec::new(),
            agreed: None,
        }
    }

    /// Returns whether the command is obeyed.
    pub fn submit(&mut self, command: Command) -> bool {
        let (played, outcome) = (self.moves.len(), self.outcome());
        match command {
            Command::Play(_) | Command::Redo | Command::Resign | Command::Tie
                if outcome.is_some() =>
            {
                return false;
            }
            Command::Undo if self.agreed.is_some() => self.agreed = None,
            Command::Play(cell) => {
                let verdict = self.verdict([&self.moves[..], &[cell]].concat());
                if !matches!(verdict, Verdict::Played | Verdict::Won(_) | Verdict::Tied) {
                    return false;
                }
                self.moves.push(cell);
                self.undone.clear();
            }
            Command::Undo => return played > 0 && self.submit(Command::UndoTo(played - 1)),
            Command::UndoTo(most) if most <= played => {
                let kept = (0..=most).rev().find(|&moves| self.is_person_after(moves));
                let Some(kept) = kept.filter(|&kept| kept < played || self.agreed.is_some()) else {
                    return false;
                };
                self.agreed = None;
                self.undone = [&self.moves.split_off(kept)[..], &self.undone].concat();
            }
            Command::Redo if !self.undone.is_empty() => loop {
                self.moves.push(self.undone.remove(0));
                if self.undone.is_empty() || self.is_person_after(self.moves.len()) {
                    break;
                }
            },
            Command::Seat(player, seat) if player.index() < self.holders.len() => {
                let mut holders = self.holders.clone();
                holders[player.index()].seat = seat;
                if holders.iter().all(|holder| holder.seat != Seat::Person) {
                    return false;
                }
                self.holders = holders;
            }
            Command::Level(level) if self.holders.iter().any(|it| it.seat != Seat::Person) => {
                let computers = self.holders.iter_mut().filter(|it| it.seat != Seat::Person);
                computers.for_each(|holder| holder.seat = Seat::Computer(level));
            }
            Command::Rematch | Command::Swap if outcome.is_some() => {
                match outcome {
                    Some(Outcome::Win(player)) => self.holders[player.index()].earlier_wins += 1,
                    _ => self.earlier_ties += 1,
                }
                self.holders.rotate_left((command == Command::Swap).into());
                (self.moves, self.undone, self.agreed) = (Vec::new(), Vec::new(), None);
            }
            Command::Name(player, name) if player.index() < self.holders.len() => {
                let lower =
                    |name: Option<Name>| name.map(|name| name.as_str().to_ascii_lowercase());
                let mut others =
                    self.holders.iter().enumerate().filter(|(index, _)| *index != player.index());
                if name.is_some() && others.any(|(_, other)| lower(other.name) == lower(name)) {
                    return false;
                }
                self.holders[player.index()].name = name;
            }
            Command::Resign if self.holders.len() == 2 => {
                self.agreed = Player::from_index(1 - played % 2).map(Outcome::Win);
            }
            Command::Tie
                if self.is_dead() || self.holders.iter().all(|it| it.seat == Seat::Person) =>
            {
                self.agreed = Some(Outcome::Tie);
            }
            _ => return false,
        }
        true
    }

    /// Checks that `table` holds the same.
    #[track_caller]
    pub fn assert_is<S: Storage>(&self, table: &Table<S>) {
        let outcome = self.outcome();
        assert_eq!(Vec::from_iter(table.game().moves()), self.moves);
        assert_eq!(Vec::from_iter(table.undone()), self.undone);
        assert_eq!((table.outcome(), table.is_dead()), (outcome, self.is_dead()));
        assert_eq!(
            table.score().ties(),
            self.earlier_ties + u32::from(outcome == Some(Outcome::Tie))
        );
        for (player, holder) in self.rules.players().iter().zip(&self.holders) {
            let wins = holder.earlier_wins + u32::from(outcome == Some(Outcome::Win(player)));
            assert_eq!(table.game().seat(player), Some(holder.seat));
            assert_eq!(
                (table.score().wins(player), table.name(player)),
                (wins, holder.name.as_ref().map(Name::as_str))
            );
        }
    }

    fn is_person_after(&self, moves: usize) -> bool {
        self.holders[moves % self.holders.len()].seat == Seat::Person
    }

    fn outcome(&self) -> Option<Outcome> {
        match self.verdict(self.moves.clone()) {
            Verdict::Won(symbol) => Player::from_symbol(symbol).map(Outcome::Win),
            Verdict::Tied => Some(Outcome::Tie),
            _ => self.agreed,
        }
    }

    fn is_dead(&self) -> bool {
        let mut model = model_for(self.rules);
        self.moves.iter().for_each(|cell| _ = model.play(cell.row.into(), cell.column.into()));
        model.is_dead()
    }

    /// Of the last of `moves`.
    fn verdict(&self, moves: Vec<Cell>) -> Verdict {
        let mut model = model_for(self.rules);
        moves
            .into_iter()
            .fold(Verdict::Played, |_, cell| model.play(cell.row.into(), cell.column.into()))
    }
}
