use arbitrary::{Result, Unstructured};
use tictactoe_core::opponent::{Engine, Limits};
use tictactoe_core::table::{Command, Event, Purpose, Restored, Table};
use tictactoe_core::{Dense, Game, Player, Rules, Seat, Sparse, arbitrary_command};

use crate::games::{exact_if, rules};
use crate::plain_table::PlainTable;
use crate::shell::MemoryJournal;

const MOST_COMMANDS: usize = 200;

/// A table agrees with the plain model on every command, a person's or the computer's, unless
/// the game has swap2, which that model lacks.
/// A refusal changes nothing. A replica that is fed only the changes equals the table, and so
/// does what a save or a journal gives back.
pub fn table(bytes: &[u8]) {
    let _ = play(&mut Unstructured::new(bytes));
}

/// Small enough for arbitrary moves to finish a game.
pub fn small_rules(bytes: &mut Unstructured<'_>) -> Result<Rules> {
    let &(players, size, win) =
        bytes.choose(&[(2, 3, 3), (2, 3, 2), (3, 3, 2), (3, 4, 3), (2, 5, 4)])?;
    Ok(exact_if(bytes.ratio(1, 4)?, rules(players, size, win)))
}

/// Renju, swap2 or both, on a small board.
pub(super) fn club_rules(bytes: &mut Unstructured<'_>) -> Result<Rules> {
    let &(renju, swap2) = bytes.choose(&[(true, false), (false, true), (true, true)])?;
    Ok(rules(2, 7, 5).with_club_rules(renju, swap2).unwrap())
}

fn play(bytes: &mut Unstructured<'_>) -> Result<()> {
    let rules = match bytes.int_in_range(0..=9)? {
        0 => rules(2, 15, 5),
        1 | 2 => club_rules(bytes)?,
        _ => small_rules(bytes)?,
    };
    let mut game = Game::<Dense>::new(rules);
    game.set_seed(bytes.arbitrary()?);
    let (mut table, mut plain) =
        (Table::new(game), (!rules.is_swap2()).then(|| PlainTable::new(rules)));
    let (mut replica, mut journal) = (table.clone(), MemoryJournal::default());
    let mut memory = vec![0; Engine::MIN_WORDS];
    let mut engine = Engine::new(&mut memory).unwrap();
    for _ in 0..MOST_COMMANDS.min(bytes.len()) {
        let computers =
            bytes.ratio(1, 3)?.then(|| table.think(&mut engine.search(Limits::positions(50))));
        let command: Command = match computers.flatten() {
            Some(command) => command,
            None if bytes.ratio(1, 4)? => bytes.arbitrary()?,
            None => arbitrary_command(&table, bytes)?,
        };
        let (before, change) = (table.clone(), table.decide(command));
        let answer = table.submit(command);
        if let Some(plain) = &mut plain {
            assert_eq!(answer.is_ok(), plain.submit(command), "{command:?} at {before:?}");
            plain.assert_is(&table);
        }
        assert_eq!(change.err(), answer.err(), "`decide` must refuse all that `submit` does");
        assert!(answer.is_ok() || table == before && computers.flatten().is_none());
        assert_eq!(change.and_then(|change| replica.apply(change)), answer);
        assert_eq!(replica, table);
        assert_eq!(Table::from_bytes(&Vec::from_iter(table.to_bytes())).as_ref(), Ok(&table));
        answer.into_iter().for_each(|event| check_event(event, &before, &table));

        // A journal may miss a few.
        if bytes.ratio(7, 8)? {
            table.update_journal(&mut journal).unwrap();
            let mut restored = Table::<Sparse<225>>::default();
            assert_eq!(restored.restore(&mut journal, Purpose::Continue), Ok(Restored::Whole));
            assert!(restored.to_bytes().eq(table.to_bytes()));
        }
    }
    Ok(())
}

fn check_event(event: Event, before: &Table<Dense>, after: &Table<Dense>) {
    let counts = (before.game().move_count(), after.game().move_count());
    let seat = |table: &Table<Dense>, player: Player| table.game().seat(player);
    match event {
        Event::Played { from, to } | Event::Redone { from, to } => assert_eq!((from, to), counts),
        Event::TakenBack { from, to } => {
            assert_eq!((to, from), counts);
            assert!((from..to).all(|index| after.move_at(index) == before.move_at(index)));
        }
        Event::Seated(seated, now) => {
            assert_eq!(seat(after, seated), Some(now));
            let mut others =
                after.game().rules().players().iter().filter(|&player| player != seated);
            assert!(others.all(|player| seat(before, player) == seat(after, player)));
        }
        Event::LevelSet(level) => {
            for player in after.game().rules().players().iter() {
                let is_person = seat(before, player) == Some(Seat::Person);
                let expected = if is_person { Seat::Person } else { Seat::Computer(level) };
                assert_eq!(seat(after, player), Some(expected));
            }
        }
        Event::Named(_) | Event::Resigned(_) | Event::Tied => {
            assert_eq!(before.game(), after.game())
        }
        Event::Chose(player, choice) => {
            assert!(before.choices().contains(&choice) && counts.0 == counts.1);
            assert_eq!(seat(after, player), seat(before, before.turn()));
            assert_eq!(after.name(player), before.name(before.turn()));
        }
        _ => assert!(matches!(event, Event::Rematched { .. }) && counts.1 == 0),
    }
}
