//! `serde` for the types that must be validated when they are read. The other types derive it.

use core::fmt;
use core::marker::PhantomData;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::name::Name;
use crate::player::MAX_PLAYERS;
use crate::{
    BoardSize, Cell, Direction, Game, Line, MoveError, Player, PlayerCount, Rules, Seat, Seed,
    Storage, WinLength,
};

type NameText = heapless::String<{ Name::MAX_BYTES }>;

/// Serializes a type as a simpler one, and validates that when it is deserialized.
macro_rules! stored_as {
    ($type:ty, $plain:ty, $store:expr, $check:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                <$plain>::serialize(&$store(*self), serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $check(<$plain>::deserialize(deserializer)?).map_err(Error::custom)
            }
        }
    };
}

stored_as!(PlayerCount, u8, PlayerCount::get, PlayerCount::new);
stored_as!(BoardSize, u16, BoardSize::get, BoardSize::new);
stored_as!(WinLength, u16, WinLength::get, WinLength::new);
stored_as!(Player, char, Player::symbol, |symbol| {
    Player::from_symbol(symbol).ok_or("a player is a letter from A to Z")
});
stored_as!(
    Name,
    NameText,
    |name: Name| NameText::try_from(name.as_str()).unwrap_or_default(),
    |text: NameText| {
        Name::new(&text).ok_or("a name has 1 to 64 bytes, and no colon or control character")
    }
);
stored_as!(Line, PlainLine, PlainLine::new, PlainLine::checked);

/// Rules in a text format. The club rules are left out unless they apply.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Rules", deny_unknown_fields)]
struct ReadableRules {
    players: PlayerCount,
    size: BoardSize,
    win_length: WinLength,
    #[serde(default)]
    exact: bool,
    #[serde(default, skip_serializing_if = "core::ops::Not::not")]
    renju: bool,
    #[serde(default, skip_serializing_if = "core::ops::Not::not")]
    swap2: bool,
}

/// Rules in a binary format, where no field can be left out.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Rules", deny_unknown_fields)]
struct CompactRules {
    players: PlayerCount,
    size: BoardSize,
    win_length: WinLength,
    variant: u8,
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (players, size, win_length) = (self.players(), self.size(), self.win_length());
        if serializer.is_human_readable() {
            let (exact, renju, swap2) = (self.is_exact(), self.is_renju(), self.is_swap2());
            ReadableRules { players, size, win_length, exact, renju, swap2 }.serialize(serializer)
        } else {
            CompactRules { players, size, win_length, variant: self.variant() }
                .serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let CompactRules { players, size, win_length, variant } =
            if deserializer.is_human_readable() {
                let ReadableRules { players, size, win_length, exact, renju, swap2 } =
                    ReadableRules::deserialize(deserializer)?;
                let variant = u8::from(exact) | u8::from(renju) << 1 | u8::from(swap2) << 2;
                CompactRules { players, size, win_length, variant }
            } else {
                CompactRules::deserialize(deserializer)?
            };
        let rules = Rules::new(players, size, win_length).map_err(Error::custom)?;
        rules.with_variant(variant).ok_or(Error::custom(
            "renju and swap2 need the feature \"club\", two players and five in a row, \
             and renju cannot be exact",
        ))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Line", deny_unknown_fields)]
struct PlainLine {
    first: Cell,
    direction: Direction,
    length: u16,
}

impl PlainLine {
    fn new(Line { first, direction, length }: Line) -> Self {
        Self { first, direction, length }
    }

    fn checked(self) -> Result<Line, &'static str> {
        let (Self { first, direction, length }, board) = (self, BoardSize::MAX);
        let line = Line { first, direction, length };
        let fits =
            (1..=board.get()).contains(&length) && line.cells().all(|cell| board.contains(cell));
        fits.then_some(line).ok_or("the line fits on no board")
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Game", deny_unknown_fields)]
struct PlainGame<Moves> {
    rules: Rules,
    /// If this is empty, every seat is a person's.
    #[serde(default)]
    seats: heapless::Vec<Seat, MAX_PLAYERS>,
    #[serde(default)]
    seed: Seed,
    moves: Moves,
}

/// As its `rules`, `seats`, `seed` and `moves`, the same for every storage.
impl<S: Storage> Serialize for Game<S> {
    fn serialize<T: Serializer>(&self, serializer: T) -> Result<T::Ok, T::Error> {
        let seats = self.seats().iter().map(|(_, seat)| seat).collect();
        PlainGame { rules: self.rules(), seats, seed: self.seed(), moves: MoveList(self) }
            .serialize(serializer)
    }
}

/// Plays the moves, so whatever it returns is a game that could have been played.
/// `seats` and `seed` may be left out.
impl<'de, S: Storage> Deserialize<'de> for Game<S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let PlainGame { rules, seats, seed, moves } =
            PlainGame::<PendingMoves<S>>::deserialize(deserializer)?;
        if !seats.is_empty() && seats.len() != usize::from(rules.players().get()) {
            return Err(Error::invalid_length(seats.len(), &"a seat for each player"));
        }
        let mut game = Self::new(rules);
        game.check_room().map_err(Error::custom)?;
        game.set_seed(seed);
        for (player, &seat) in rules.players().iter().zip(&seats) {
            game.set_seat(player, seat).map_err(Error::custom)?;
        }
        for index in 0..moves.count {
            let played = game.play(moves.game.recorded(index));
            played.map_err(|cause| illegal_move::<D::Error>(index, cause))?;
        }
        Ok(game)
    }
}

fn illegal_move<E: Error>(index: usize, cause: MoveError) -> E {
    E::custom(format_args!("move {} cannot be played: {cause}", index + 1))
}

struct MoveList<'a, S>(&'a Game<S>);

impl<S: Storage> Serialize for MoveList<'_, S> {
    fn serialize<T: Serializer>(&self, serializer: T) -> Result<T::Ok, T::Error> {
        serializer.collect_seq(self.0.moves())
    }
}

/// Moves that have been read but not played. They may come before the rules, and there may be no
/// heap, so they are kept in a spare game's storage.
struct PendingMoves<S> {
    game: Game<S>,
    count: usize,
}

impl<'de, S: Storage> Deserialize<'de> for PendingMoves<S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(MovesVisitor(PhantomData))
    }
}

struct MovesVisitor<S>(PhantomData<S>);

impl<'de, S: Storage> Visitor<'de> for MovesVisitor<S> {
    type Value = PendingMoves<S>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of cells")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut cells: A) -> Result<PendingMoves<S>, A::Error> {
        // The smallest rules, which every storage has room for.
        let mut game = Game::new(Rules::from_numbers(2, 1, 1).map_err(Error::custom)?);
        let mut count = 0;
        while let Some(cell) = cells.next_element()? {
            if count == game.capacity() {
                return Err(illegal_move(count, MoveError::StorageFull { capacity: count }));
            }
            if !BoardSize::MAX.contains(cell) {
                return Err(illegal_move(count, MoveError::OffBoard));
            }
            game.stage(count, cell);
            count += 1;
        }
        Ok(PendingMoves { game, count })
    }
}
