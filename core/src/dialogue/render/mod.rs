//! From a reply to text, a short piece at a time. A piece reads the same however often it is
//! written, so one that overflows a buffer is simply written again, less what has gone out.

mod board;
mod buffer;
mod listing;
mod pen;
mod words;

pub use buffer::LineEnd;

use super::conversation::Conversation;
use super::event::Event;
use super::reply::Section;
use super::saves::Saves;
use super::view::ViewWidth;
use crate::board::Storage;
use crate::coach::LineKind;
use crate::draw::{Output, Picture, Style};
use crate::save::CodeWriter;
use crate::table::Table;
use buffer::Buffer;
use listing::Listed;
use pen::Pen;

/// What the renderer reads. None of it changes while a reply is under way.
pub(super) struct Scene<'a, S, const N: usize> {
    pub(super) table: &'a Table<S>,
    pub(super) talk: &'a Conversation<N>,
}

/// How much of the reply is out.
#[derive(Clone, Default)]
#[repr(C)]
pub(super) struct Renderer<const N: usize> {
    is_interrupted: bool,
    /// Whether this section has been stopped, and is now giving way to a window or a note.
    is_stopped: bool,
    pub(super) has_stopped_board: bool,
    section: usize,
    line: usize,
    piece: usize,
    /// How many bytes of that piece are out, once it has been begun.
    sent: Option<usize>,
    material: Material<N>,
}

/// What a section works out once, and its pieces then read.
#[derive(Clone, Default)]
enum Material<const N: usize> {
    #[default]
    None,
    Board(Picture),
    Code(CodeWriter),
    Listed(Listed<N>),
}

/// What a piece came to. The renderer writes the line ends.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wrote {
    PartOfLine,
    Line,
    /// A line after which the rest of the section can be left out.
    StoppableLine,
    LastLine,
    /// The section turns out to be over.
    Nothing,
}

impl<const N: usize> Renderer<N> {
    pub(super) fn section(&self, talk: &Conversation<N>) -> Option<Section> {
        talk.reply.get(self.section).copied()
    }

    /// Goes to the start of a new reply.
    pub(super) fn begin(&mut self) {
        (self.section, self.has_stopped_board) = (0, false);
        self.rewind(false);
    }

    pub(super) fn push_line(
        &mut self,
        scene: &Scene<'_, impl Storage, N>,
        saves: &mut impl Saves,
        output: &mut dyn Output,
    ) -> Option<Event> {
        loop {
            let section = self.section(scene.talk)?;
            let wrote = self.write_piece::<true>(section, scene, saves, output);
            let event = self.event(section, scene);
            self.advance(wrote, scene.table);
            match (wrote, event) {
                (Wrote::PartOfLine, _) | (Wrote::Nothing, Event::Remark) => {}
                _ => return Some(event),
            }
        }
    }

    pub(super) fn pull(
        &mut self,
        scene: &Scene<'_, impl Storage, N>,
        saves: &mut impl Saves,
        bytes: &mut [u8],
        line_end: LineEnd,
    ) -> usize {
        let mut buffer = Buffer::new(bytes, line_end);
        while let Some(section) = self.section(scene.talk).filter(|_| !buffer.is_full()) {
            let (sent, filled) = (self.sent.unwrap_or(0), buffer.filled);
            buffer.to_skip = sent;
            let wrote = self.write_piece::<false>(section, scene, saves, &mut buffer);
            if buffer.has_overflowed {
                self.sent = Some(sent + buffer.filled - filled);
            } else {
                self.advance(wrote, scene.table);
            }
        }
        buffer.filled
    }

    /// Stops a board, a code or a list of moves at the end of its line, if one is under way.
    pub(super) fn interrupt(&mut self, scene: &Scene<'_, impl Storage, N>) -> bool {
        let moves = scene.table.game().move_count();
        self.is_interrupted = match (self.section(scene.talk), &self.material) {
            (_, Material::Board(picture)) => self.line <= picture.lines().into(),
            (Some(Section::Board(_)), _) => true,
            _ if self.is_stopped => false,
            (_, Material::Code(writer)) => !writer.is_at_end(),
            (Some(Section::Code), _) => true,
            (Some(Section::Moves), _) => self.line + 1 < moves,
            (Some(Section::Plays(from)), _) => from + self.line + 1 < moves,
            _ => false,
        };
        self.is_interrupted
    }

    fn event(&self, section: Section, Scene { table, talk }: &Scene<'_, impl Storage, N>) -> Event {
        match section {
            Section::Board(_) | Section::Earlier(_) => Event::Board,
            _ if self.is_stopped => Event::Remark,
            Section::Event(event) => Event::Table(event),
            Section::Plays(from) => Event::Played(from + self.line),
            Section::Moves if table.game().move_count() > 0 => Event::Listed(self.line),
            Section::Lesson => match talk.lesson.as_ref().map(|it| it.line_kind(self.line)) {
                Some(LineKind::Advice { moves, .. }) => Event::Advised(moves),
                Some(LineKind::Mistake { index }) => Event::Reviewed(index),
                Some(LineKind::Chart(_)) => Event::Chart,
                Some(LineKind::Error) => Event::Error,
                _ => Event::Remark,
            },
            Section::Saves
                if self.line > 0
                    && matches!(&self.material, Material::Listed(it) if it.is_save) =>
            {
                Event::Save(self.line - 1)
            }
            Section::Code => Event::Code(self.line),
            Section::Turn | Section::Outcome => Event::Standing,
            Section::Question(question) => Event::Asked(question),
            Section::Error(_) | Section::TakenSlots => Event::Error,
            _ => Event::Remark,
        }
    }

    /// Only a `STYLED` output has any use for highlights, or for a board of its own.
    fn write_piece<const STYLED: bool>(
        &mut self,
        section: Section,
        scene: &Scene<'_, impl Storage, N>,
        saves: &mut impl Saves,
        output: &mut dyn Output,
    ) -> Wrote {
        if self.sent.is_none() {
            self.prepare(section, scene, saves, STYLED.then_some(&mut *output));
        }
        let wrote = match (section, &self.material) {
            (_, Material::Board(picture)) => {
                board::write::<STYLED>(scene.table.game(), picture, self.line, self.piece, output)
            }
            _ if self.is_stopped => words::write_stopped(section, output),
            (_, Material::Code(writer)) => {
                output.write(Style::Code, writer.line());
                if writer.is_at_end() { Wrote::LastLine } else { Wrote::StoppableLine }
            }
            (Section::Lesson, _) => match &scene.talk.lesson {
                Some(lesson) if lesson.write(self.line, output) => Wrote::Line,
                _ => Wrote::Nothing,
            },
            (Section::Saves, Material::Listed(listed)) => {
                listed.write_line(self.line, &mut Pen::new(output))
            }
            (_, Material::Listed(listed)) => listed.write_taken(self.piece, &mut Pen::new(output)),
            _ => scene.write(section, self.line, &mut Pen::new(output)),
        };
        if !matches!(wrote, Wrote::PartOfLine | Wrote::Nothing) {
            self.is_interrupted |= output.end_line().is_break() && wrote == Wrote::StoppableLine;
        }
        wrote
    }

    /// Does whatever must be done just once for the next piece.
    fn prepare(
        &mut self,
        section: Section,
        scene: &Scene<'_, impl Storage, N>,
        saves: &mut impl Saves,
        output: Option<&mut (dyn Output + '_)>,
    ) {
        let game = scene.table.game();
        match (section, &mut self.material) {
            (_, Material::Board(picture)) => {
                if let (Some(line), 0) = (board::picture_line(picture, self.line), self.piece) {
                    picture.prepare(game, line);
                }
            }
            (Section::Board(shot), material) => {
                let window =
                    self.is_stopped.then(ViewWidth::default).or(scene.talk.settings.window);
                if self.is_stopped
                    || !output.is_some_and(|output| board::offer(game, shot, window, output))
                {
                    *material = Material::Board(board::picture(game, shot, window));
                }
            }
            (Section::Code, material @ Material::None) => {
                *material = Material::Code(CodeWriter::new())
            }
            // The heading has fetched the first save already.
            (Section::Saves, _) if self.line == 1 => {}
            (Section::Saves | Section::TakenSlots, material) => {
                // One has a save to a line, after its heading, and the other a save to a piece.
                let index = self.line.saturating_sub(1) + self.piece;
                *material = Material::Listed(Listed::fetch(
                    index,
                    saves,
                    matches!(section, Section::Saves),
                ));
            }
            _ => {}
        }
    }

    fn advance<S: Storage>(&mut self, wrote: Wrote, table: &Table<S>) {
        self.sent = None;
        match (wrote, &mut self.material) {
            (Wrote::PartOfLine, _) => self.piece += 1,
            (Wrote::StoppableLine, Material::Board(picture))
                if self.is_interrupted && self.is_stopped =>
            {
                (self.line, self.piece) = (board::last_line(picture), 0);
            }
            (Wrote::StoppableLine, material) if self.is_interrupted => {
                self.has_stopped_board |= matches!(material, Material::Board(_));
                self.rewind(true);
            }
            (Wrote::Line | Wrote::StoppableLine, material) => {
                (self.line, self.piece) = (self.line + 1, 0);
                // Here rather than when the line is begun, so that `interrupt` knows what it is.
                if let Material::Code(writer) = material {
                    writer.advance(&table.contents(true));
                }
            }
            (Wrote::LastLine | Wrote::Nothing, _) => {
                self.section += 1;
                self.rewind(false);
            }
        }
    }

    fn rewind(&mut self, is_stopped: bool) {
        (self.line, self.piece, self.sent, self.material) = (0, 0, None, Material::None);
        (self.is_interrupted, self.is_stopped) = (false, is_stopped);
    }
}
