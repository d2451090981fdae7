//! A device with saves and a journal on a mock flash, whose power can be cut.

use tictactoe_core::dialogue::{Dialogue, Input, Options, Question, Seeding, Status};
use tictactoe_core::opponent::Search;
use tictactoe_core::table::Table;
use tictactoe_core::{Game, Seed, Sparse};
use tictactoe_serial::{FlashSaves, JournaledSaves, slot_bytes_for};

use crate::flash::{MockFlash, contents};
use crate::shell::{Transcript, answer, show_reply};

/// How many moves a [`Device`] holds.
pub const MOVES: usize = 30;
const SLOTS: u32 = 3;

/// Answers that change a game on a small board in every way. None of them saves.
pub const ANSWERS: &[&str] = &[
    "1 1",
    "1 2",
    "1 3",
    "1 4",
    "2 1",
    "2 2",
    "2 3",
    "2 4",
    "3 1",
    "3 2",
    "3 3",
    "4 1",
    "4 4",
    "undo",
    "undo to 1",
    "redo",
    "computer o easy",
    "human o",
    "r",
    "swap",
    "name o Mia",
    "resign",
    "tie",
    "new|y|2|4|4",
    "new|y|b|y|kept",
    "new|y|b",
];

type StoredTable = Option<Table<Sparse<MOVES>>>;

/// The saves come first in its flash, and the journal has the rest.
#[derive(Clone)]
pub struct Device<const WRITE: usize = 4, const ERASE: usize = 1024, const READ: usize = WRITE> {
    /// Its flash.
    pub flash: MockFlash<WRITE, ERASE, READ>,
}

impl<const WRITE: usize, const ERASE: usize, const READ: usize> Device<WRITE, ERASE, READ> {
    const SLOT_BYTES: u32 = slot_bytes_for::<MockFlash<WRITE, ERASE, READ>>(MOVES);
    /// Where the journal starts.
    pub const JOURNAL: usize = (SLOTS * Self::SLOT_BYTES) as usize;

    /// A device whose new flash was full of `filling`, and that has since saved a game as `kept`.
    pub fn new(filling: u8, journal_pages: usize) -> Self {
        let mut device = Self {
            flash: MockFlash::holding(vec![filling; Self::JOURNAL + journal_pages * ERASE]),
        };
        device.play("n|3|5|4|5 5|4 4|3 3|q|kept");
        device
    }

    /// Its storage, as after a reset.
    pub fn saves(&mut self) -> JournaledSaves<&mut MockFlash<WRITE, ERASE, READ>> {
        let (journal, end) = (Self::JOURNAL as u32, self.flash.bytes.len() as u32);
        let saves = FlashSaves::new(&mut self.flash, 0..journal, Self::SLOT_BYTES).unwrap();
        saves.with_journal(journal..end).unwrap()
    }

    /// Switches it on, gives the `|`-separated answers, and returns all that it said.
    /// It agrees whenever it is asked to replace the interrupted game.
    pub fn play(&mut self, answers: &str) -> String {
        let (mut dialogue, mut said) = (Dialogue::<Sparse<MOVES>>::new(), Transcript::default());
        let saves = &mut self.saves();
        dialogue.open(&options(), saves);
        show_reply(&mut dialogue, &mut said, saves);
        for line in answers.split('|') {
            answer(&mut dialogue, line, &mut said, saves);
            if dialogue.status() == Status::Asking(Question::Replace) {
                answer(&mut dialogue, "y", &mut said, saves);
            }
        }
        said.text
    }

    /// The game that `continue` would bring back.
    pub fn interrupted_game(&self) -> Option<Game<Sparse<MOVES>>> {
        self.interrupted_table().map(|table| table.game().clone())
    }

    /// The table that `continue` would bring back. The flash is left as it is.
    pub fn interrupted_table(&self) -> StoredTable {
        let (mut copy, mut dialogue) = (self.clone(), Dialogue::<Sparse<MOVES>>::new());
        let saves = &mut copy.saves();
        dialogue.open(&options(), saves);
        dialogue.submit(Input::Line(b"continue"), saves);
        dialogue.table().cloned()
    }

    /// Plays `answers`, and cuts the power once `cut_after` bytes have been written or erased.
    /// Checks the journal and the saves, and returns whether the cut came before the answers ended.
    pub fn play_and_cut(&mut self, answers: &str, cut_after: usize) -> bool {
        let (saved, mut after) = (contents(&mut self.saves()), self.interrupted_table());
        let (mut before, mut dialogue) = (after.clone(), Dialogue::<Sparse<MOVES>>::new());
        self.flash.cut_after = Some(cut_after);
        let is_off = self.flash.watch_power();
        let (mut answers, mut saves) = (answers.split('|'), self.saves());
        dialogue.open(&options(), &mut saves);
        while !is_off() {
            let had_game = dialogue.game().is_some();
            match dialogue.status() {
                Status::Thinking => dialogue.compute(&mut Search::none(), &mut saves),
                Status::Asking(Question::Replace) => dialogue.submit(Input::Line(b"y"), &mut saves),
                Status::Asking(_) => match answers.next() {
                    Some(answer) => dialogue.submit(Input::Line(answer.as_bytes()), &mut saves),
                    None => break,
                },
                _ => break,
            };
            if had_game || dialogue.game().is_some() {
                before = std::mem::replace(&mut after, dialogue.table().cloned());
            }
        }
        let was_cut = is_off();
        self.flash.restore_power();

        let found = self.interrupted_table();
        assert!(
            found == after || was_cut && found == before,
            "{cut_after}: {found:?}, not {after:?}"
        );
        assert_eq!(contents(&mut self.saves()), saved);
        was_cut
    }
}

/// The seeds take as many bytes as a real device's, and only one cell of a board is drawn.
fn options() -> Options<'static> {
    let mut options = Options::default();
    options.seeding = Seeding::Varied(Seed(u64::MAX));
    options.view = "1".parse().ok();
    options
}
