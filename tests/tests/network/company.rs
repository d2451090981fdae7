//! Talk, and who is at the table.

use tictactoe::company::Presence::{Away, Free, Here};

use crate::*;

#[test]
fn the_roster_shows_who_is_here_away_and_watching() {
    let choices = vec![SeatChoice::default(), SeatChoice::default(), watching("Eve")];
    let mut game = Simulation::with_choices(Table::new(Game::new(rules(3, 5, 4))), choices);
    let roster = |game: &mut Simulation| game.terminal(X).company().roster.clone();
    assert_eq!(roster(&mut game).seats, [Here, Here, Free]);
    assert_eq!(roster(&mut game).watchers, [Name::new("Eve")]);
    game.cut(O);
    game.cut(WATCHER);
    game.deliver_all();
    assert_eq!(
        (roster(&mut game).seats, roster(&mut game).watchers),
        (vec![Here, Away, Free], vec![])
    );
    assert_eq!(game.settle()[X], "O joined.\nEve is watching.\n");
}

#[test]
fn every_line_about_a_player_has_their_name() {
    let mut game = classic();
    enter(&mut game, O, "name o Tom");
    assert_has(&enter(&mut game, X, "1 1")[X], "Waiting for Tom (O).");
    assert_eq!(enter(&mut game, O, "say hi")[X], "Tom (O) says: hi\n");
    assert!(enter(&mut game, O, "tie")[X].starts_with("Tom (O) asks for a tie."));
    enter(&mut game, X, "undo");
    assert_has(&enter(&mut game, O, "no")[X], "Tom (O) declines.");
}

#[test]
fn players_hear_a_watcher_only_once_the_game_is_over() {
    let choices = vec![SeatChoice::default(), SeatChoice::default(), watching("Eve"), watching("")];
    let mut game = Simulation::with_choices(Table::new(Game::new(rules(2, 3, 3))), choices);
    game.cut(O);
    game.deliver_all();
    let shown = enter(&mut game, WATCHER, "say block at 2 2");
    assert_eq!([&*shown[X], &shown[3]], ["", "Eve (watching) says: block at 2 2\n"]);
    assert!(!game.settle()[O].contains("block"));
    enter(&mut game, X, "resign");
    assert_eq!(enter(&mut game, 3, "say well played")[O], "Someone watching says: well played\n");
}

#[test]
fn whoever_comes_back_is_shown_the_last_fifty_lines_that_they_missed_and_no_others() {
    for (count, has_quit) in [(3, false), (3, true), (60, false)] {
        let mut game = classic();
        enter(&mut game, X, "say heard");
        game.cut(O);
        if has_quit {
            game.restart(O);
        }
        for number in 0..count {
            enter(&mut game, X, &format!("say {number}"));
            enter(&mut game, WATCHER, "say psst");
        }
        let shown = game.settle().swap_remove(O);
        let said = Vec::from_iter(shown.lines().filter(|line| line.contains(" says: ")));
        let missed = (count - count.min(50)..count).map(|number| format!("X says: {number}"));
        assert_eq!(said, Vec::from_iter(missed));
    }
}

#[test]
fn a_line_that_was_sent_into_a_broken_link_is_shown_later() {
    let mut game = classic();
    game.enter(X, "say hello");
    game.deliver_to_host(X);
    game.cut(O);
    assert_has(&game.settle()[O], "X says: hello");
    assert_eq!(enter(&mut game, O, "talk")[O], "X says: hello\nWaiting for X.\n");
    game.replace(WATCHER);
    assert!(!game.settle()[WATCHER].contains("hello"), "a newcomer has missed nothing");
}

#[test]
fn a_watcher_is_neither_asked_to_play_again_nor_offered_what_players_do() {
    let mut game = classic();
    let help = game.enter(WATCHER, "?");
    assert!(help.contains("hint") && !help.contains("undo") && !help.contains("resign"), "{help}");
    let shown = enter(&mut game, X, "resign").swap_remove(WATCHER);
    assert!(shown.ends_with("Waiting for the players.\n") && !shown.contains("again?"), "{shown}");
}
