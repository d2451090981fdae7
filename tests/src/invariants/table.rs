use arbitrary::{Result, Unstructured};
use tictactoe_core::dialogue::{Purpose, Saves};
use tictactoe_core::opponent::{Engine, Limits};
use tictactoe_core::table::{Command, Event, Table};
use tictactoe_core::{Dense, Game, Player, Rules, Sparse};

use crate::games::{exact_if, rules};
use crate::plain_table::PlainTable;
use crate::talk::Shelf;

const MOST_COMMANDS: usize = 200;

/// A table agrees with the plain model on every command, its own or the computer's with a search
/// lent. A refusal changes nothing. A replica that is fed only the changes equals the table, and so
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

fn play(bytes: &mut Unstructured<'_>) -> Result<()> {
    let rules = small_rules(bytes)?;
    let (mut table, mut plain) = (Table::new(Game::<Dense>::new(rules)), PlainTable::new(rules));
    let (mut replica, mut shelf) = (table.clone(), Shelf::default());
    let mut memory = vec![0; Engine::MIN_WORDS];
    let mut engine = Engine::new(&mut memory).unwrap();
    for _ in 0..MOST_COMMANDS.min(bytes.len()) {
        let thought =
            bytes.ratio(1, 3)?.then(|| table.think(&mut engine.search(Limits::positions(50))));
        let command: Command = thought.flatten().map_or_else(|| bytes.arbitrary(), Ok)?;
        let (before, change) = (table.clone(), table.decide(command));
        let answer = table.submit(command);
        assert_eq!(answer.is_ok(), plain.submit(command), "{command:?} at {before:?}");
        assert!(answer.is_ok() || table == before && thought.flatten().is_none());
        assert_eq!(change.and_then(|change| replica.apply(change)), answer);
        assert_eq!(replica, table);
        plain.assert_is(&table);
        assert_eq!(Table::from_bytes(&Vec::from_iter(table.to_bytes())).as_ref(), Ok(&table));
        answer.into_iter().for_each(|event| check_event(event, &before, &table));

        // A journal may miss a few.
        if bytes.ratio(7, 8)? {
            table.record(|changes, blob| shelf.record(changes, blob)).unwrap();
            let mut recalled = Table::<Sparse<25>>::default();
            recalled.recall(|take| shelf.recall(Purpose::Continue, take).unwrap()).unwrap();
            assert!(recalled.to_bytes().eq(table.to_bytes()));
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
        Event::Seated(seated) => {
            let mut others =
                after.game().rules().players().iter().filter(|&player| player != seated);
            assert!(others.all(|player| seat(before, player) == seat(after, player)));
        }
        Event::Named(_) | Event::Resigned(_) | Event::Tied => {
            assert_eq!(before.game(), after.game())
        }
        _ => assert_eq!((event, counts.1), (Event::Opened, 0)),
    }
}
