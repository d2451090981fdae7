//! The bytes of version 2 of the protocol, as `core/FORMATS.md` gives them.

use tictactoe::net::keys::PublicKey;
use tictactoe::net::message::*;
use tictactoe_core::table::{Choice, Name};
use tictactoe_core::{Cell, Level, Player};

const CELL: Cell = Cell::new(2, 300);
const O: Player = Player::O;
const HARD: Seat = Seat(tictactoe_core::Seat::Computer(Level::Hard));
const PROGRESS: Progress = Progress { run: 9, sequence: Sequence(5), talk: 3 };

#[track_caller]
fn check<T: serde::Serialize + serde::de::DeserializeOwned + PartialEq + std::fmt::Debug>(
    cases: impl IntoIterator<Item = (T, &'static str)>,
) {
    for (message, expected) in cases {
        let bytes = encode(&message);
        assert_eq!(String::from_iter(bytes.iter().map(|byte| format!("{byte:02x}"))), expected);
        assert_eq!(decode(&bytes), Some(message));
    }
}

#[test]
fn a_guests_messages() {
    let hello = |seats, name, last_seen| ToHost::Hello { seats, name, last_seen };
    check([
        (ToHost::ListSeats, "00"),
        (hello(SeatRequest::Watch, None, None), "01000000"),
        (hello(SeatRequest::Play(vec![O]), Name::new("Mia"), None), "010101014f01034d696100"),
        (hello(SeatRequest::Return, None, Some(PROGRESS)), "01020001090503"),
        (ToHost::Command(Sequence(5), Command::Undo), "020501"),
        (ToHost::Say("hi".into()), "03026869"),
        (ToHost::Free(O), "04014f"),
        (ToHost::FreeWatchers, "05"),
        (ToHost::Lock(true), "0601"),
        (ToHost::NewGame(Some(Rules(crate::rules(2, 300, 5).exact()))), "070102ac020501"),
        (ToHost::Decline, "08"),
    ]);
    check([
        (Command::Play(CELL), "0002ac02"),
        (Command::UndoTo(200), "02c801"),
        (Command::Redo, "03"),
        (Command::Seat(O, HARD), "04014f03"),
        (Command::Seat(O, Seat(tictactoe_core::Seat::Person)), "04014f00"),
        (Command::Seat(O, Seat(tictactoe_core::Seat::Computer(Level::Auto(None)))), "04014f0b"),
        (Command::Rematch, "05"),
        (Command::Swap, "06"),
        (Command::Name(O, Name::new("Mia")), "07014f01034d6961"),
        (Command::Resign, "08"),
        (Command::Tie, "09"),
        (Command::Level(tictactoe::net::message::Level(Level::Hard)), "0a03"),
        (Command::Choose(Choice::MoreMarks), "0b02"),
    ]);
    assert_eq!(decode::<Command>(&[4, 1, b'O', 103]), None);
}

#[test]
fn a_hosts_messages() {
    let seat = SeatInfo { player: O, holder: None, name: None, is_free: true };
    let seats = vec![Presence::Here, Presence::Away, Presence::Free];
    let roster = Roster { seats, watchers: vec![None], is_locked: true };
    let remark = Remark { number: 7, player: Some(O), name: Name::new("T"), text: "hi".into() };
    check([(Standing::Watching, "00"), (Standing::Waiting, "01"), (Standing::Banned, "02")]);
    check([
        (ToGuest::SeatList(vec![seat], vec![]), "0001014f00000100"),
        (ToGuest::TablePart(vec![7]), "010107"),
        (ToGuest::Welcome(PROGRESS, vec![O]), "0209050301014f"),
        (ToGuest::Dismissed(DismissReason::SeatTaken(O)), "0301014f"),
        (ToGuest::Dismissed(DismissReason::HostLeft), "0307"),
        (ToGuest::Dismissed(DismissReason::Locked), "0308"),
        (ToGuest::Changed { change: Change::Tied, time_used_ms: 300 }, "0406ac02"),
        (ToGuest::Refused(RequestError::NoRequest), "0609"),
        (ToGuest::Roster(roster), "0903000102010001"),
        (ToGuest::Accepted, "05"),
        (ToGuest::Refused(RequestError::Outdated), "0600"),
        (ToGuest::Refused(RequestError::Vacant(O)), "0608014f"),
        (ToGuest::YourSeats(vec![O]), "0701014f"),
        (ToGuest::Notice(Notice::Withdrawn), "0805"),
    ]);
    assert_eq!(encode(&PublicKey([7; 32])), [7; 32]);
    check([
        (Change::Played(CELL), "0002ac02"),
        (Change::TakenBack { kept: 200 }, "01c801"),
        (Change::Redone { moves: 2 }, "0202"),
        (Change::Seated(O, HARD), "03014f03"),
        (Change::Named(O, None), "04014f00"),
        (Change::Resigned(O), "05014f"),
        (Change::Rematched { seed: 9, swaps_seats: true }, "070901"),
        (Change::OutOfTime, "09"),
        (Change::Chose(Choice::O), "0a01"),
        (Change::ChoiceTakenBack { kept: 3 }, "0b03"),
    ]);
    check([
        (Notice::Joined(vec![O]), "0001014f"),
        (Notice::Left(vec![O]), "0101014f"),
        (Notice::Said(remark), "020701014f010154026869"),
        (Notice::Asked(O, Request::Command(Command::Undo)), "03014f0001"),
        (Notice::Asked(O, Request::NewGame(None)), "03014f0100"),
        (Notice::Agreed(O), "04014f"),
        (Notice::Freed(O), "06014f"),
        (Notice::DiskFailed, "07"),
        (Notice::DiskRecovered, "08"),
        (Notice::ChangesLost, "09"),
        (Notice::Watching(None), "0a00"),
        (Notice::Declined(O), "0b014f"),
        (Notice::WatchersFreed, "0c"),
        (Notice::Locked(true), "0d01"),
    ]);
}
