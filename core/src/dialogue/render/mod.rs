//! Turns a reply into text, in pieces of at most a line. A piece comes out the same each time it is
//! written. So if one overflows the shell's buffer, it is written again, without the part already sent.

mod board;
mod buffer;
mod line_writer;
mod lines;
mod listing;
#[cfg(feature = "remote")]
mod network;

pub use buffer::LineEnd;

use super::event::Event;
use super::options::ViewWidth;
use super::reply::{Section, WhichBoard};
use super::saves::Saves;
use super::state::Conversation;
use crate::board::Storage;
use crate::coach::LineKind;
use crate::draw::{Output, Picture, Style};
use crate::features::{HAS_CODES, HAS_LISTS};
use crate::save::CodeWriter;
use crate::table::Table;
use buffer::Buffer;
use line_writer::LineWriter;
use listing::ListEntry;

/// What the renderer reads. None of it changes while a reply is under way.
pub(super) struct Context<'a, S, const N: usize> {
    pub(super) table: &'a Table<S>,
    pub(super) conversation: &'a Conversation<N>,
}

/// How much of the reply has been written.
#[derive(Clone, Default)]
#[repr(C)]
pub(super) struct Renderer<const N: usize> {
    is_interrupted: bool,
    /// Whether this section was stopped, so that a window or a note now takes its place.
    is_stopped: bool,
    pub(super) has_stopped_board: bool,
    section: usize,
    line: usize,
    piece: usize,
    /// How many bytes of the piece have been pulled, if it has been begun.
    sent: Option<usize>,
    state: SectionState<N>,
}

/// What a section keeps from one piece to the next.
#[derive(Clone, Default)]
enum SectionState<const N: usize> {
    #[default]
    None,
    Board(Picture),
    Code(CodeWriter),
    ListEntry(ListEntry<N>),
}

/// How far a piece took its section. The renderer writes the line ends.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    PartOfLine,
    Line,
    /// A line after which the rest of the section can be left out.
    StoppableLine,
    LastLine,
    /// Nothing was written, since the section is over.
    Finished,
}

impl<const N: usize> Renderer<N> {
    pub(super) fn section(&self, conversation: &Conversation<N>) -> Option<Section> {
        conversation.reply.get(self.section).copied()
    }

    /// Goes to the start of a new reply.
    pub(super) fn begin(&mut self) {
        (self.section, self.has_stopped_board) = (0, false);
        self.rewind(false);
    }

    pub(super) fn push_line(
        &mut self,
        context: &Context<'_, impl Storage, N>,
        saves: &mut impl Saves,
        output: &mut dyn Output,
    ) -> Option<Event> {
        loop {
            let section = self.section(context.conversation)?;
            let progress = self.write_piece::<true>(section, context, saves, output);
            let event = self.event(section, context);
            self.advance(progress, context.table);
            match (progress, event) {
                (Progress::PartOfLine, _)
                | (Progress::Finished, Event::Message | Event::Remark) => {}
                (_, event) => return Some(event),
            }
        }
    }

    pub(super) fn pull(
        &mut self,
        context: &Context<'_, impl Storage, N>,
        saves: &mut impl Saves,
        bytes: &mut [u8],
        line_end: LineEnd,
    ) -> usize {
        let mut buffer = Buffer::new(bytes, line_end);
        while let Some(section) = self.section(context.conversation).filter(|_| !buffer.is_full()) {
            let (sent, filled) = (self.sent.unwrap_or(0), buffer.filled);
            buffer.to_skip = sent;
            let progress = self.write_piece::<false>(section, context, saves, &mut buffer);
            if buffer.has_overflowed {
                self.sent = Some(sent + buffer.filled - filled);
            } else {
                self.advance(progress, context.table);
            }
        }
        buffer.filled
    }

    /// Stops a board, a code or a list of moves at the end of its line, if one is under way.
    pub(super) fn interrupt(&mut self, context: &Context<'_, impl Storage, N>) -> bool {
        let moves = context.table.game().move_count();
        self.is_interrupted = match (self.section(context.conversation), &self.state) {
            (_, SectionState::Board(picture)) => self.line <= picture.lines().into(),
            (Some(Section::Board(_)), _) => true,
            _ if self.is_stopped => false,
            (_, SectionState::Code(writer)) if HAS_CODES => !writer.is_at_end(),
            (Some(Section::Code), _) if HAS_CODES => true,
            (Some(Section::Moves), _) => self.line + 1 < moves,
            (Some(Section::Plays(from)), _) => from + self.line + 1 < moves,
            _ => false,
        };
        self.is_interrupted
    }

    /// What the line that is being written means.
    fn event(&self, section: Section, context: &Context<'_, impl Storage, N>) -> Event {
        let Context { table, conversation } = context;
        let view = |which| board::view(table.game(), which, conversation.settings.window);
        let played_move = |index| {
            Some((index, table.move_at(index)?)).filter(|_| index < table.game().move_count())
        };
        match section {
            Section::Board(which) => Event::Board(view(which)),
            Section::EarlierHeading(moves) => Event::Board(view(WhichBoard::After(moves))),
            _ if self.is_stopped => Event::Message,
            Section::GameOpened => Event::GameOpened,
            Section::Event(event) => Event::Table(event),
            Section::Plays(from)
                if let Some((index, (player, cell))) = played_move(from + self.line) =>
            {
                Event::Played { index, player, cell }
            }
            Section::Moves if let Some((index, (player, cell))) = played_move(self.line) => {
                Event::Listed { index, player, cell }
            }
            Section::Hint(cell) => Event::Hint(cell),
            Section::Report if let Some(report) = &conversation.report => {
                match report.line_kind(self.line) {
                    LineKind::Hint(cell) => Event::Hint(cell),
                    LineKind::Advice { moves, suggestion, shapes } => {
                        Event::Advice { moves, suggestion: suggestion.clone(), shapes }
                    }
                    LineKind::Mistake { index, fault } => Event::Mistake { index, fault },
                    LineKind::Decided { index } => Event::Decided { index },
                    LineKind::TurningPoint { index } => Event::TurningPoint { index },
                    LineKind::Chart(chart) => Event::Chart(chart.clone()),
                    LineKind::Error => Event::Error,
                    LineKind::Remark => Event::Remark,
                }
            }
            Section::Saves
                if self.line > 0
                    && matches!(&self.state, SectionState::ListEntry(entry) if entry.is_save) =>
            {
                Event::Save { index: self.line - 1 }
            }
            Section::Code => Event::Code { line: self.line },
            #[cfg(feature = "clocks")]
            Section::TimeLeft if table.time_control().is_some() => Event::TimeLeft,
            Section::Turn => Event::Turn(table.turn()),
            Section::Outcome => table.outcome().map_or(Event::Message, Event::Outcome),
            #[cfg(feature = "remote")]
            Section::Network(section) => section.event(),
            Section::Question(question) => Event::Asked(question),
            Section::Error(_) | Section::TakenSlots => Event::Error,
            _ => Event::Message,
        }
    }

    /// Only a `STYLED` output is given the highlights of a board.
    fn write_piece<const STYLED: bool>(
        &mut self,
        section: Section,
        context: &Context<'_, impl Storage, N>,
        saves: &mut impl Saves,
        output: &mut dyn Output,
    ) -> Progress {
        if self.sent.is_none() {
            self.prepare(section, context, saves);
        }
        let progress = match (section, &self.state) {
            (_, SectionState::Board(picture)) => {
                board::write::<STYLED>(context.table.game(), picture, self.line, self.piece, output)
            }
            _ if self.is_stopped => lines::write_stopped(section, output),
            (_, SectionState::Code(writer)) if HAS_CODES => {
                output.write(Style::Code, writer.line());
                if writer.is_at_end() { Progress::LastLine } else { Progress::StoppableLine }
            }
            (Section::Report, _) => match &context.conversation.report {
                Some(report) if report.write(self.line, output) => Progress::Line,
                _ => Progress::Finished,
            },
            (Section::Saves, SectionState::ListEntry(entry)) if HAS_LISTS => {
                entry.write_line(self.line, &mut LineWriter::new(output))
            }
            (_, SectionState::ListEntry(entry)) if HAS_LISTS => {
                entry.write_taken(self.piece, &mut LineWriter::new(output))
            }
            _ => context.write(section, self.line, &mut LineWriter::new(output)),
        };
        if !matches!(progress, Progress::PartOfLine | Progress::Finished) {
            self.is_interrupted |=
                output.end_line().is_break() && progress == Progress::StoppableLine;
        }
        progress
    }

    /// Does whatever must be done just once for the next piece.
    fn prepare(
        &mut self,
        section: Section,
        context: &Context<'_, impl Storage, N>,
        saves: &mut impl Saves,
    ) {
        let game = context.table.game();
        match (section, &mut self.state) {
            (_, SectionState::Board(picture)) => {
                if let (Some(line), 0) = (board::picture_line(picture, self.line), self.piece) {
                    picture.prepare(game, line);
                }
            }
            (Section::Board(which), state) if !context.conversation.settings.shell_draws_board => {
                let window = self
                    .is_stopped
                    .then(ViewWidth::default)
                    .or(context.conversation.settings.window);
                *state = SectionState::Board(board::picture(game, which, window));
            }
            (Section::Code, state @ SectionState::None) if HAS_CODES => {
                *state = SectionState::Code(CodeWriter::new())
            }
            // The heading has fetched the first save already.
            (Section::Saves, _) if self.line == 1 => {}
            (Section::Saves | Section::TakenSlots, state) if HAS_LISTS => {
                // The list has one save on each line after its heading. The error has one in each piece.
                let index = self.line.saturating_sub(1) + self.piece;
                *state = SectionState::ListEntry(ListEntry::fetch(
                    index,
                    saves,
                    matches!(section, Section::Saves),
                ));
            }
            _ => {}
        }
    }

    fn advance<S: Storage>(&mut self, progress: Progress, table: &Table<S>) {
        self.sent = None;
        match (progress, &mut self.state) {
            (Progress::PartOfLine, _) => self.piece += 1,
            (Progress::StoppableLine, SectionState::Board(picture))
                if self.is_interrupted && self.is_stopped =>
            {
                (self.line, self.piece) = (board::last_line(picture), 0);
            }
            (Progress::StoppableLine, state) if self.is_interrupted => {
                self.has_stopped_board |= matches!(state, SectionState::Board(_));
                self.rewind(true);
            }
            (Progress::Line | Progress::StoppableLine, state) => {
                (self.line, self.piece) = (self.line + 1, 0);
                // The next line is made now, so that `interrupt` can tell whether it is the last.
                if HAS_CODES && let SectionState::Code(writer) = state {
                    writer.advance(&table.code_contents());
                }
            }
            (Progress::LastLine | Progress::Finished, _) => {
                self.section += 1;
                self.rewind(false);
            }
        }
    }

    fn rewind(&mut self, is_stopped: bool) {
        (self.line, self.piece, self.sent, self.state) = (0, 0, None, SectionState::None);
        (self.is_interrupted, self.is_stopped) = (false, is_stopped);
    }
}
