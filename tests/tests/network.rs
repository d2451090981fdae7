//! The network's rules, in memory. The real program is tested in `shell-std`.

use tictactoe_core::table::{Change, Command, Refusal, Table};
use tictactoe_core::{Cell, Game, Level, Player, Seat, Seed};
use tictactoe_tests::games::rules;
use tictactoe_tests::invariants;
use tictactoe_tests::network::protocol::message::{
    Dismissal, Objection, Serial, ToGuest, ToHost, Wish, decode, encode,
};
use tictactoe_tests::network::{Terminal, World};

const X: usize = 0;
const O: usize = 1;
const WATCHER: usize = 2;

fn classic() -> World {
    World::new(Table::new(Game::new(rules(2, 3, 3))), 3)
}

/// What each terminal shows for it.
fn enter(world: &mut World, person: usize, line: &str) -> Vec<String> {
    let at_once = world.type_in(person, line);
    let mut shown = world.settle();
    shown[person].insert_str(0, &at_once);
    shown
}

fn play(world: &mut World, moves: &str) {
    for cell in moves.split(',') {
        enter(world, world.mover().unwrap(), cell);
    }
}

#[track_caller]
fn assert_has(shown: &str, text: &str) {
    assert!(shown.contains(text), "no {text:?} in {shown:?}");
}

#[test]
fn thousands_of_evenings_with_kills_and_cut_links_lose_nothing() {
    let (mut moves, mut agreements, mut refusals) = (0, 0, 0);
    for seed in 0..3000 {
        let mut bytes = [0; 500];
        fastrand::Rng::with_seed(seed).fill(&mut bytes);
        let tally = invariants::network(&bytes);
        assert!(tally.comparisons > 0, "seed {seed}");
        (moves, agreements) = (moves + tally.moves, agreements + tally.agreements);
        refusals += tally.refusals;
    }
    assert!(
        moves > 10_000 && agreements > 1000 && refusals > 1000,
        "{moves} {agreements} {refusals}"
    );
}

#[test]
fn a_false_host_breaks_neither_the_rules_nor_the_screen() {
    for seed in 0..3000 {
        let mut random = fastrand::Rng::with_seed(seed);
        let byte = |_| if random.u8(..) < 200 { random.u8(..12) } else { random.u8(..) };
        invariants::false_host(&Vec::from_iter((0..200).map(byte)));
    }
    let mut terminal = Terminal::new(false);
    terminal.receive(ToGuest::Piece(classic().table().to_bytes().collect()));
    terminal.receive(ToGuest::Welcome(Serial(0), vec![Player::O]));
    let said =
        terminal.receive(ToGuest::Said(Some(Player::X), "a\nO says: \x1b[2J\u{202e}".into()));
    assert_eq!(said, "X says: a\\nO says: \\u{1b}[2J\\u{202e}\n");
    let twice = ToGuest::Changed(Change::Played("2 2".parse().unwrap()));
    assert_has(&terminal.receive(twice.clone()), "X plays 2 2");
    assert_has(&terminal.receive(twice), "the rules do not allow");
    assert!(terminal.has_ended());
}

#[test]
fn only_the_holder_moves_and_nothing_is_kept_for_later() {
    let mut world = classic();
    assert_has(&enter(&mut world, O, "1 1")[O], "Error: it is X's turn.");
    assert_has(&enter(&mut world, WATCHER, "1 1")[WATCHER], "Error: you are watching");
    world.forge(O, ToHost::Command(Serial(0), Command::Play("1 1".parse().unwrap())));
    world.settle();
    let shown = enter(&mut world, X, "2 2");
    assert_eq!(world.table().game().move_count(), 1);
    assert!(shown[X].ends_with("Waiting for O.\n") && shown[WATCHER].ends_with("Waiting for O.\n"));
    assert!(!shown[O].contains("Waiting"));
    for (line, cause) in [
        ("name x Eve", "X is not your seat"),
        ("free x", "only the host"),
        ("hint", "no advice"),
        ("why", "no advice"),
        ("why 0", "no advice"),
        ("review", "no advice"),
        ("chart", "no advice"),
        ("new", "keeps its rules"),
        ("say", "from 1 to 200 bytes"),
        (&format!("say {}", "é".repeat(101)), "from 1 to 200 bytes"),
        ("-----BEGIN TICTACTOE GAME-----", "a code cannot be used"),
    ] {
        let shown = enter(&mut world, O, line);
        assert_has(&shown[O], cause);
        assert_eq!(shown[X], "");
    }
    assert!(!enter(&mut world, WATCHER, "hint")[WATCHER].contains("Error"));
}

#[test]
fn a_guest_with_no_link_is_not_asked_for_a_move() {
    let mut world = classic();
    play(&mut world, "1 1");
    world.cut(O);
    let shown = world.type_in(O, "2 2");
    assert_eq!(shown, "Error: there is no link to the host just now.\nWaiting for the host.\n");
    assert_has(&world.settle()[O], "Enter row and column");
    assert_eq!(world.table().game().move_count(), 1);
}

#[test]
fn a_request_needs_every_player_and_a_move_withdraws_it() {
    let mut world = classic();
    play(&mut world, "1 1,2 2");
    assert_eq!(enter(&mut world, O, "undo")[X], "O asks for an undo. Type \"undo\" to agree.\n");
    enter(&mut world, WATCHER, "undo");
    play(&mut world, "1 2,3 3");
    assert_has(&enter(&mut world, X, "undo")[O], "X asks for an undo.");
    enter(&mut world, O, "undo");
    assert_eq!(world.table().game().move_count(), 2, "it goes back to the asker's last turn");

    world.cut(O);
    world.type_in(X, "tie");
    world.reach_host(X);
    assert_has(&Vec::from_iter((0..4).map(|_| world.reach_guest(X))).concat(), "O is away");
    world.type_in(X, "computer o");
    world.reach_host(X);
    assert_eq!(world.table().game().seat(Player::O), Some(Seat::Computer(Level::Normal)));
    world.settle();
    enter(&mut world, X, "1 2");
    assert_eq!(world.table().game().move_count(), 4);
}

#[test]
fn a_swap_moves_the_holders_and_a_move_that_crosses_an_undo_is_refused() {
    let mut world = classic();
    play(&mut world, "1 1,2 1,1 2,2 2,1 3");
    enter(&mut world, X, "swap");
    let shown = enter(&mut world, O, "swap");
    assert_has(&shown[X], "You play O.");
    assert_has(&shown[O], "You play X.");
    assert_eq!(world.mover(), Some(O));

    play(&mut world, "1 1,2 2");
    enter(&mut world, O, "undo");
    world.type_in(X, "undo");
    world.reach_host(X);
    assert_has(&enter(&mut world, O, "3 3")[O], "the game changed before that arrived");
    assert_eq!(world.table().game().move_count(), 0);
}

/// Later releases must play with this one, so these never change.
#[test]
fn the_messages_keep_their_bytes() {
    let (cell, mia): (Cell, _) = ("2 300".parse().unwrap(), Some("Mia".parse().unwrap()));
    let (x, o, hard) = (Player::X, Player::O, Seat::Computer(Level::Hard));
    let commands = [
        Command::Play(cell),
        Command::Undo,
        Command::UndoTo(200),
        Command::Redo,
        Command::Rematch,
        Command::Swap,
        Command::Seat(o, hard),
        Command::Seat(o, Seat::Computer(Level::Nine)),
        Command::Seat(o, Seat::Person),
        Command::Name(o, mia),
        Command::Resign,
        Command::Tie,
    ];
    let mut to_host = vec![
        ToHost::Hello(Wish::Watch, None),
        ToHost::Hello(Wish::Play(vec![x, o]), mia),
        ToHost::Hello(Wish::Return, None),
        ToHost::Say("hi".into()),
        ToHost::Free(o),
    ];
    to_host.extend(commands.map(|command| ToHost::Command(Serial(5), command)));
    let changes = [
        Change::Played(cell),
        Change::TakenBack { kept: 200 },
        Change::Seated(o, hard),
        Change::Named(o, mia),
        Change::Resigned(o),
        Change::Tied,
        Change::Redone { moves: 2 },
        Change::Rematched { swaps_seats: true, seed: Seed(9) },
    ];
    let mut to_guest = vec![
        ToGuest::Piece(vec![7]),
        ToGuest::Welcome(Serial(5), vec![o]),
        ToGuest::Dismissed(Dismissal::SeatTaken(o)),
        ToGuest::Dismissed(Dismissal::HostLeft),
        ToGuest::Done,
        ToGuest::Refused(Objection::Table(Refusal::GameNotOver)),
        ToGuest::Refused(Objection::Vacant(o)),
        ToGuest::Joined(vec![o]),
        ToGuest::Left(vec![o]),
        ToGuest::Said(Some(o), "hi".into()),
        ToGuest::Asks(o, Command::Undo),
        ToGuest::Agrees(o),
        ToGuest::Freed(o),
    ];
    to_guest.extend(changes.map(ToGuest::Changed));
    assert_eq!(
        hex(&to_host),
        "000000 0001020158014f01034d6961 000200 02026869 03014f 01050002ac02 010501 010502c801 010503 \
         010505 010506 010504014f0102 010504014f0109 010504014f00 010507014f01034d6961 010508 010509"
    );
    assert_eq!(
        hex(&to_guest),
        "000107 010501014f 0201014f 0207 04 050006 0509014f 0601014f 0701014f 0801014f026869 \
         09014f01 0a014f 0b014f 030202ac02 0303c801 0304014f0102 0308014f01034d6961 0309014f 030a \
         030602 03070901"
    );
}

fn hex<T: serde::Serialize + serde::de::DeserializeOwned + PartialEq>(messages: &[T]) -> String {
    assert!(messages.iter().all(|message| decode(&encode(message)).as_ref() == Some(message)));
    let digits =
        |message| encode(message).iter().map(|byte| format!("{byte:02x}")).collect::<String>();
    Vec::from_iter(messages.iter().map(digits)).join(" ")
}
