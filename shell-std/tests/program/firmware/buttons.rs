//! The micro:bit's `buttons` example, played through its pins.

#[path = "../../../../shell-serial/microbit/examples/panel/presses.rs"]
mod presses;

use std::collections::HashSet;
use std::ops::Range;
use std::{array, fs};

use object::{Object, ObjectSegment};
use tictactoe_core::opponent::{Search, choose};
use tictactoe_core::{Cell, Dense, Game, Level, Outcome, Player};

use super::panel::Button::{A, B};
use super::panel::{Panel, Picture};
use crate::qemu::{self, Device};
use crate::sandbox::eventually;
use crate::tour::{on_the_desktop, tour};
use presses::{Press, Presses, Reading};

const FIRMWARE: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../shell-serial/microbit/target/thumbv6m-none-eabi/smallest/examples/buttons"
);
const SERIAL_JOURNAL_AND_SAVES: Range<u64> = 0x2_8000..0x4_0000;
const EMPTY: [&str; 5] = [".....", ".*...", ".....", ".....", "....."];

/// Someone who plays on the panel, and checks each picture against their own record.
struct Person {
    panel: Panel,
    game: Game<Dense>,
    /// The wins of X and of O before this game.
    earlier_wins: [usize; 2],
}

impl Person {
    fn start(images: &[(u64, &[u8])]) -> Self {
        let mut panel = Panel::boot(FIRMWARE, images);
        assert_eq!(panel.picture(), EMPTY);
        Self { panel, game: Game::default(), earlier_wins: [0; 2] }
    }

    /// Plays `cell`, and notes the computer's reply.
    fn play(&mut self, cell: Cell) {
        for _ in self.game.legal_moves().take_while(|&free| free != cell) {
            self.panel.press(&[A]);
        }
        self.panel.press(&[B]);
        self.game.play(cell).unwrap();
        let picture = self.panel.picture();
        let is_dim = |cell: &Cell| {
            b"o+".contains(&picture[usize::from(cell.row)].as_bytes()[usize::from(cell.column)])
        };
        if !self.game.is_over() {
            let reply = self.game.legal_moves().find(is_dim);
            self.game.play(reply.unwrap_or_else(|| panic!("no reply in {picture:#?}"))).unwrap();
        }
        assert_eq!(picture, self.expected());
    }

    fn finish_game(&mut self, strategy: fn(&Game<Dense>) -> Option<Cell>) {
        while let Some(cell) = strategy(&self.game) {
            self.play(cell);
        }
    }

    /// The computer's seed is random, so it may take a few games.
    fn play_until_won_by(&mut self, player: Player) {
        for _ in 0..100 {
            self.finish_game(if player == Player::X { best_move } else { worst_move });
            if self.game.outcome() == Some(Outcome::Win(player)) {
                return;
            }
            self.rematch();
        }
        panic!("{player} never wins");
    }

    fn rematch(&mut self) {
        self.panel.press(&[B]);
        self.earlier_wins = if self.wins().contains(&5) { [0; 2] } else { self.wins() };
        self.game.clear();
        assert_eq!(self.panel.picture(), self.expected());
    }

    fn undo(&mut self) {
        self.panel.press(&[B, A]);
        while self.game.undo().is_some() && self.game.turn() != Player::X {}
        assert_eq!(self.panel.picture(), self.expected());
    }

    /// Moves the cursor first, so that its return to the first cell shows that the firmware
    /// restarted.
    fn reset(&mut self) {
        self.panel.press(&[A]);
        assert_ne!(self.panel.picture(), self.expected());
        self.panel.machine.reset();
        eventually(|| match self.panel.picture() {
            picture if picture == self.expected() => Ok(()),
            picture => Err(format!("wanted {:#?}, saw {picture:#?}", self.expected())),
        });
    }

    fn wins(&self) -> [usize; 2] {
        let mut wins = self.earlier_wins;
        if let Some(Outcome::Win(player)) = self.game.outcome() {
            wins[player.index()] += 1;
        }
        wins
    }

    fn expected(&self) -> Picture {
        let [left, right] = self.wins();
        let symbol = |row: usize, column: usize| {
            let cell = Cell::new(row as u16, column as u16);
            let has_won = self.game.winning_lines().any(|line| line.contains(cell));
            match (self.game.owner(cell), has_won) {
                (Some(Player::X), true) => '*',
                (Some(Player::X), false) => 'X',
                (Some(_), true) => '+',
                (Some(_), false) => 'o',
                _ if self.game.legal_moves().next() == Some(cell) => '*',
                _ if column == 0 && row + left >= 5 => 'X',
                _ if column == 4 && row + right >= 5 => 'o',
                _ => '.',
            }
        };
        array::from_fn(|row| (0..5).map(|column| symbol(row, column)).collect())
    }
}

fn best_move(game: &Game<Dense>) -> Option<Cell> {
    choose(game, Level::Normal, &mut Search::none())
}

/// Any but the best, while there is a choice.
fn worst_move(game: &Game<Dense>) -> Option<Cell> {
    let best = best_move(game);
    game.legal_moves().find(|&cell| Some(cell) != best).or(best)
}

#[test]
#[ignore = "needs QEMU and the firmware"]
fn the_cursor_cycles_through_the_free_cells() {
    let mut person = Person::start(&[]);
    person.play(Cell::new(2, 2));
    for cell in person.game.legal_moves().cycle().take(8) {
        let picture = person.panel.picture().concat();
        let blinking: Vec<usize> = picture.match_indices('*').map(|(led, _)| led).collect();
        assert_eq!(blinking, [usize::from(5 * cell.row + cell.column)]);
        person.panel.press(&[A]);
    }
}

#[test]
#[ignore = "needs QEMU and the firmware"]
fn wins_show_at_the_sides_until_five_end_the_series() {
    let mut person = Person::start(&[]);
    person.play_until_won_by(Player::O);
    while !person.wins().contains(&5) {
        person.rematch();
        person.play_until_won_by(Player::X);
    }
    person.rematch();
    assert_eq!(person.panel.picture(), EMPTY);
}

#[test]
#[ignore = "needs QEMU and the firmware"]
fn both_buttons_take_back_a_win_and_then_every_move() {
    let mut person = Person::start(&[]);
    person.play_until_won_by(Player::X);
    // A game has at most five turns of X's, so the last undo finds nothing to take back.
    for _ in 0..6 {
        person.undo();
    }
    person.play(Cell::new(3, 3));
}

#[test]
#[ignore = "needs QEMU and the firmware"]
fn moves_and_an_undo_survive_a_reset() {
    let mut person = Person::start(&[]);
    person.play(Cell::new(2, 2));
    person.play(best_move(&person.game).unwrap());
    person.reset();
    person.undo();
    person.reset();
    person.finish_game(best_move);
}

#[test]
#[ignore = "needs QEMU and the firmware"]
fn a_stored_journal_in_the_short_form_opens_at_its_address() {
    // Each word's kind and bytes: the header of page 1, a game against `easy`, and two moves.
    let words = [
        (7, *b"TJ\x01"),
        (7, [1, 0, 0]),
        (7, [0, 0, 0]),
        (2, [1, 3, 3]),
        (3, [2, 0, 1]),
        (6, [0, 0, 0]),
        (1, [2, 8, 0x30]),
        (1, [3, 12, 0x30]),
    ];
    let encode = |(kind, [low, middle, high]): (u8, [u8; 3])| {
        let data = u32::from_le_bytes([low, middle, high, kind]);
        ((27 - data.count_ones()) << 27 | data).to_le_bytes()
    };
    let mut page = words.map(encode).concat();
    page.resize(1_024, 0xFF);
    let mut panel = Panel::boot(FIRMWARE, &[(0x2_6400, &page)]);
    assert_eq!(panel.picture(), [".....", ".*...", "..X..", "...o.", "....."]);
}

#[test]
#[ignore = "needs QEMU and the firmware"]
fn running_it_neither_opens_nor_changes_the_serial_firmwares_games() {
    let mut device = Device::boot();
    assert!(device.remote.say("n\n2\n3\n3\n2 2\nsave kept").contains("Game saved"));
    let stored = device.machine.memory(SERIAL_JOURNAL_AND_SAVES);

    let mut person = Person::start(&[(SERIAL_JOURNAL_AND_SAVES.start, &stored)]);
    person.finish_game(best_move);
    assert!(person.panel.machine.memory(SERIAL_JOURNAL_AND_SAVES) == stored);
}

#[test]
#[ignore = "needs QEMU and the firmware"]
fn none_of_the_dialogues_words_are_linked() {
    const PHRASE_BYTES: usize = 10;
    let said = on_the_desktop(&tour());
    let is_prose = |bytes: &&[u8]| {
        bytes.iter().all(|&byte| byte.is_ascii_alphabetic() || byte == b' ')
            && bytes.iter().filter(|&&byte| byte == b' ').count() <= 2
    };
    let phrases: HashSet<&[u8]> = said.as_bytes().windows(PHRASE_BYTES).filter(is_prose).collect();
    let phrases_in = |firmware: &str| -> Vec<String> {
        let image = fs::read(firmware).expect("the firmware was built by: bash .ci/size");
        let elf = object::read::elf::ElfFile32::<object::LittleEndian>::parse(&*image).unwrap();
        elf.segments()
            .flat_map(|segment| segment.data().unwrap().windows(PHRASE_BYTES))
            .filter(|bytes| phrases.contains(bytes))
            .map(|bytes| String::from_utf8_lossy(bytes).into_owned())
            .collect()
    };
    assert!(phrases_in(&qemu::MICROBIT.path()).len() > 100);
    assert_eq!(phrases_in(FIRMWARE), [""; 0]);
}

#[test]
fn bounces_and_staggered_buttons_make_one_press() {
    // One reading a letter: `a` or `b` is down, `2` is both, and `.` is neither.
    for (readings, expected) in [
        (".a.b.2..", &[][..]),
        ("aaaaaaaa", &[]),
        ("a.aaa.aa.a..", &[Press::A]),
        ("bb2bb..", &[Press::B]),
        ("aa22bb..", &[Press::Both]),
        ("bb22bb..", &[Press::Both]),
        ("22..aa..aa....bb..", &[Press::Both, Press::A, Press::A, Press::B]),
    ] {
        let mut presses = Presses::default();
        let found: Vec<Press> = readings
            .chars()
            .map(|down| Reading { a: "a2".contains(down), b: "b2".contains(down) })
            .filter_map(|reading| presses.take(reading))
            .collect();
        assert_eq!(found, expected, "{readings}");
    }
}
