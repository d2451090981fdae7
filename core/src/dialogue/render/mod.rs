//! From a reply to text, a short piece at a time. A piece reads the same however often it is
//! written, so one that overflows a buffer is simply written again, less what has gone out.

mod board;
mod buffer;
mod listing;
mod scene;
mod words;

pub use buffer::LineEnd;
pub(super) use scene::Scene;

use super::reply::{Reply, Section};
use super::saves::Saves;
use super::view::ViewWidth;
use crate::board::Storage;
use crate::draw::{Output, Picture, Style};
use crate::game::Game;
use crate::save::CodeWriter;
use board::Shot;
use buffer::Buffer;
use listing::Listed;
use scene::{Place, Wrote};
use words::Words;

/// A reply, and how much of it is out.
#[repr(C)] // Small fields first, where a Cortex-M0 reaches them in one instruction.
pub(super) struct Renderer {
    is_interrupted: bool,
    /// Whether this board has already taken the place of one that was stopped.
    is_second_board: bool,
    place: Place,
    /// How many bytes of the piece at `place` are out, once it has been begun.
    sent: Option<usize>,
    pub(super) reply: Reply,
    material: Material,
}

/// What a section works out once, and its pieces then read.
enum Material {
    None,
    Board(Picture),
    Code(CodeWriter),
    Listed(Listed),
}

impl Renderer {
    pub(super) const fn new(reply: Reply) -> Self {
        Self {
            reply,
            place: Place { line: 0, piece: 0 },
            sent: None,
            material: Material::None,
            is_interrupted: false,
            is_second_board: false,
        }
    }

    /// Drops what is left of the last reply.
    pub(super) fn begin(&mut self, reply: Reply) {
        self.reply = reply;
        self.rewind();
    }

    pub(super) fn push(
        &mut self,
        scene: &mut Scene<'_, impl Storage, impl Saves>,
        output: &mut dyn Output,
    ) {
        while let Some(section) = self.reply.first_section() {
            let wrote = self.write_piece::<true>(section, scene, output);
            self.advance(section, wrote, scene.session.game(), &mut scene.settings.window);
        }
    }

    pub(super) fn pull(
        &mut self,
        scene: &mut Scene<'_, impl Storage, impl Saves>,
        bytes: &mut [u8],
        line_end: LineEnd,
    ) -> usize {
        let mut buffer = Buffer::new(bytes, line_end);
        while let Some(section) = self.reply.first_section().filter(|_| !buffer.is_full()) {
            let (sent, filled) = (self.sent.unwrap_or(0), buffer.filled);
            buffer.to_skip = sent;
            let wrote = self.write_piece::<false>(section, scene, &mut buffer);
            if buffer.has_overflowed {
                self.sent = Some(sent + buffer.filled - filled);
            } else {
                self.advance(section, wrote, scene.session.game(), &mut scene.settings.window);
            }
        }
        buffer.filled
    }

    /// Stops a board, a code or a list of moves at the end of its line, if one is under way.
    pub(super) fn interrupt<S: Storage>(&mut self, game: &Game<S>) -> bool {
        let line = self.place.line;
        self.is_interrupted = match (self.reply.first_section(), &self.material) {
            (Some(Section::Board), Material::Board(picture)) => line <= picture.lines().into(),
            (Some(Section::Code), Material::Code(writer)) => !writer.is_at_end(),
            (Some(Section::Board | Section::Code), _) => true,
            (Some(Section::Moves), _) => line + 1 < game.move_count(),
            (Some(Section::Plays), _) => self.reply.plays_from() + line + 1 < game.move_count(),
            _ => false,
        };
        self.is_interrupted
    }

    /// Only a `STYLED` output has any use for highlights, or for a board of its own.
    fn write_piece<const STYLED: bool>(
        &mut self,
        section: Section,
        scene: &mut Scene<'_, impl Storage, impl Saves>,
        output: &mut dyn Output,
    ) -> Wrote {
        if self.sent.is_none() {
            self.prepare(section, scene, STYLED.then_some(&mut *output));
        }
        let (session, notes, place) = (scene.session, &*scene.notes, self.place);
        let wrote = match (section, &self.material) {
            (Section::Board, Material::Board(picture)) => {
                board::write::<STYLED>(session.game(), picture, place, output)
            }
            (Section::Code, Material::Code(writer)) => {
                output.write(Style::Code, writer.line());
                if writer.is_at_end() { Wrote::LastLine } else { Wrote::StoppableLine }
            }
            (Section::Saves, Material::Listed(listed)) => listed.write_line(notes, place, output),
            (Section::TakenSlots, Material::Listed(listed)) => {
                listed.write_taken(notes, place, output)
            }
            _ => Words { reply: &self.reply, session, notes }.write(section, place.line, output),
        };
        if !matches!(wrote, Wrote::PartOfLine | Wrote::Nothing) {
            self.is_interrupted |= output.end_line().is_break() && wrote == Wrote::StoppableLine;
        }
        wrote
    }

    /// Does whatever must be done just once for the piece at `place`.
    fn prepare(
        &mut self,
        section: Section,
        scene: &mut Scene<'_, impl Storage, impl Saves>,
        output: Option<&mut (dyn Output + '_)>,
    ) {
        let (game, place) = (scene.session.game(), self.place);
        match (section, &mut self.material) {
            (Section::Board, Material::Board(picture)) => {
                if let (Some(line), 0) = (board::picture_line(picture, place), place.piece) {
                    picture.prepare(game, line);
                }
            }
            (Section::Board, material) => {
                let shot = Shot::new(game, &self.reply, scene.settings.window);
                if self.is_second_board || !output.is_some_and(|output| shot.offer_to(output)) {
                    *material = Material::Board(shot.picture(game));
                }
            }
            (Section::Code, Material::Code(_)) => {}
            (Section::Code, material) => *material = Material::Code(CodeWriter::new()),
            // The heading has fetched the first save already.
            (Section::Saves, _) if place.line == 1 => {}
            (Section::Saves, material) => {
                let listed = Listed::fetch(place.line.saturating_sub(1), scene.saves, scene.notes);
                *material = Material::Listed(listed.opened(scene.saves, scene.notes));
            }
            (Section::TakenSlots, material) => {
                *material = Material::Listed(Listed::fetch(place.piece, scene.saves, scene.notes));
            }
            _ => {}
        }
    }

    fn advance<S: Storage>(
        &mut self,
        section: Section,
        wrote: Wrote,
        game: &Game<S>,
        window: &mut Option<ViewWidth>,
    ) {
        self.sent = None;
        match wrote {
            Wrote::PartOfLine => self.place.piece += 1,
            Wrote::StoppableLine if self.is_interrupted => self.stop(section, window),
            Wrote::Line | Wrote::StoppableLine => {
                self.place = Place { line: self.place.line + 1, piece: 0 };
                // Here rather than when the line is begun, so that `interrupt` knows what it is.
                if let Material::Code(writer) = &mut self.material {
                    writer.advance(game);
                }
            }
            Wrote::LastLine | Wrote::Nothing => self.leave(section),
        }
    }

    fn stop(&mut self, section: Section, window: &mut Option<ViewWidth>) {
        match &self.material {
            Material::Board(picture) if self.is_second_board => self.place = board::end(picture),
            Material::Board(_) => {
                *window = Some(ViewWidth::default());
                self.rewind();
                self.is_second_board = true;
            }
            material => {
                let is_code = matches!(material, Material::Code(_));
                self.reply.add(if is_code { Section::CodeStopped } else { Section::ListStopped });
                self.leave(section);
            }
        }
    }

    fn leave(&mut self, section: Section) {
        self.reply.remove(section);
        self.rewind();
    }

    fn rewind(&mut self) {
        (self.place, self.sent, self.material) = (Place::default(), None, Material::None);
        (self.is_interrupted, self.is_second_board) = (false, false);
    }
}
