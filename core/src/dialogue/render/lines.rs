//! The words of the sections that need nothing kept from one line to the next.

use super::{Context, LineWriter, Progress};
use crate::board::Storage;
use crate::dialogue::commands::COMMANDS;
use crate::dialogue::error::InputError;
use crate::dialogue::reply::{Section, Tip};
use crate::dialogue::state::State;
use crate::dialogue::status::Question;
use crate::draw::{Output, Style};
use crate::features::{HAS_CODES, HAS_LEVELS};
use crate::outcome::Outcome;
use crate::padding::Unpadded;
use crate::player::Player;
use crate::rules::WinLength;
use crate::save::Summary;
use crate::seat::Seat;
#[cfg(feature = "club")]
use crate::table::Choice;
use crate::table::Event;

impl<'a, S: Storage, const N: usize> Context<'a, S, N> {
    #[inline(never)] // That takes less flash.
    pub(super) fn write(
        &self,
        section: Section,
        line: usize,
        writer: &mut LineWriter<'a>,
    ) -> Progress {
        let (game, played) = (self.table.game(), self.table.game().move_count());
        (writer.file, writer.detail) =
            (self.conversation.filename.as_str(), self.conversation.detail.as_str());
        let text = match section {
            Section::Text(text) => text,
            Section::Note(text) => {
                writer.style(Style::Note);
                text
            }
            #[cfg(feature = "remote")]
            Section::Network(section) => match self.network(section, writer) {
                Some(text) => text,
                None => return Progress::Finished,
            },
            Section::Error(error) => {
                writer
                    .style(Style::Error)
                    .number(played)
                    .write(error.heading())
                    .write(error.text());
                match error {
                    InputError::Parse(error) => writer.display(&error),
                    InputError::PasteOfOtherGame(how) if HAS_CODES => {
                        writer.write(how.answers()).write(", and paste it again")
                    }
                    _ => writer,
                };
                "."
            }
            Section::Tip(tip) => self.tip(tip, writer.style(Style::Note).write("Tip: ")),
            Section::Rules => self.rules(writer),
            Section::Moves if played == 0 => "No moves yet.",
            Section::Plays(from) => {
                return self.list_move(from + line, "{player} plays {cell}.", writer);
            }
            Section::Moves => return self.list_move(line, "{number}. {player} {cell}", writer),
            Section::EarlierHeading(moves) => {
                writer.number(moves).write("After move {number}").number(played);
                " of {number}:"
            }
            Section::Outcome => {
                writer.style(Style::Status);
                if let Some(Outcome::Win(player)) = self.table.outcome() {
                    self.set_holder(player, writer);
                    "{holder} is the winner!"
                } else {
                    "Tie Game!"
                }
            }
            Section::Event(Event::Resigned(player)) => {
                self.set_holder(player, writer);
                "{holder} resigns."
            }
            Section::Event(Event::Tied) => "Tie agreed.",
            #[cfg(feature = "clocks")]
            Section::Event(Event::OutOfTime(player)) => {
                writer.player(player, None);
                "{player} is out of time."
            }
            #[cfg(feature = "clocks")]
            Section::TimeLeft => return self.time_left(writer),
            #[cfg(feature = "club")]
            Section::Event(Event::Chose(player, choice)) => self.choice(player, choice, writer),
            Section::Turn => {
                self.set_holder(game.turn(), writer).style(Style::Status);
                #[cfg(feature = "club")]
                if !self.table.choices().is_empty() {
                    self.set_holder(self.table.turn(), writer);
                }
                self.table.name(self.table.turn()).map_or("Player {player}'s turn", |name| {
                    writer.literal(name);
                    "'s turn ({player})"
                })
            }
            Section::Question(question) => {
                writer.style(Style::Question);
                question.text()
            }
            Section::Help(question) => return self.help(question, line, writer),
            Section::Score => {
                let score = self.table.score();
                writer.write("Score: ");
                for player in game.rules().players().iter() {
                    self.set_holder(player, writer)
                        .write("{holder} ")
                        .display(&Unpadded(score.wins(player)))
                        .write(", ");
                }
                writer.write("ties ").display(&Unpadded(score.ties()));
                "."
            }
            Section::Hint(cell) => {
                writer.cell(cell);
                "Try {cell}."
            }
            Section::Event(_)
            | Section::GameOpened
            | Section::Board(_)
            | Section::Code
            | Section::Report
            | Section::Saves
            | Section::TakenSlots => {
                return Progress::Finished;
            }
        };
        writer.write(text);
        Progress::LastLine
    }

    pub(super) fn set_holder<'p>(
        &self,
        player: Player,
        writer: &'p mut LineWriter<'a>,
    ) -> &'p mut LineWriter<'a> {
        writer.player(player, self.table.name(player))
    }

    /// Writes the start of a tip, and returns the template for the rest.
    fn tip(&self, tip: Tip, writer: &mut LineWriter<'a>) -> &'static str {
        let game = self.table.game();
        let computer =
            if game.seat(Player::X) == Some(Seat::Person) { Player::O } else { Player::X };
        writer.number(game.move_count()).player(computer, None).file =
            self.conversation.own_name.as_str();
        match tip {
            Tip::Window => "type \"view\" to see only the cells round the last move.",
            // Only `NoSearch` occurs then.
            Tip::Easy | Tip::NoSearch(_) | Tip::NextLevel(_) if !HAS_LEVELS => {
                "this was built without the feature \"levels\", so the computer plays as easy."
            }
            Tip::Easy => "for a gentler opponent, type \"computer {player} easy\".",
            Tip::NoSearch(level) => {
                writer.write(level.name());
                " cannot search here, so it plays as normal."
            }
            Tip::NextLevel(level) => {
                writer.number(level.number());
                "for an even game, try \"level {number}\"."
            }
            Tip::JournalFailed => {
                "save often, since games cannot be kept for \"continue\": {detail}."
            }
            Tip::JournalDamaged => "the journal was damaged, so the last changes may be missing.",
            Tip::OwnSave => "this game's save is {file}",
            Tip::BareSave => "there was room only for the game and its seats.",
            Tip::Dead => "nobody can win any more; type \"tie\" to end the game.",
            Tip::Swap => "type \"swap\" for a rematch in which another player starts.",
            #[cfg(feature = "clocks")]
            Tip::Agreed if let Some(player) = self.table.out_of_time() => {
                writer.player(player, None);
                "{player} ran out of time; \"undo\" takes that back."
            }
            Tip::Agreed => "this game ended by resign or tie; \"undo\" takes that back.",
            Tip::FurtherBack => "undo went back to move {number}, since a person plays next there.",
            Tip::Continue => {
                writer.write("type \"continue\" for an interrupted game: ");
                writer.summary(Summary::new(game.rules(), game.move_count() as u32));
                for name in
                    game.rules().players().iter().filter_map(|player| self.table.name(player))
                {
                    writer.write(", ").literal(name);
                }
                if self.table.is_rematch() { ", in a series." } else { "." }
            }
        }
    }

    /// Writes the start of the rules, and returns the template for the rest.
    fn rules(&self, writer: &mut LineWriter<'a>) -> &'static str {
        let game = self.table.game();
        for (player, seat) in game.seats().iter() {
            self.set_holder(player, writer).write(if player == Player::X {
                "Players: {holder}"
            } else {
                ", {holder}"
            });
            if let Seat::Computer(level) = seat {
                writer.write(" (computer, ").write(level.name()).write(")");
            }
        }
        writer.write(if game.rules().is_exact() { ". Exactly " } else { ". " });
        writer.number(game.rules().win_length().get());
        let ending = if game.rules().is_renju() {
            "{number} in a row wins. Renju rules."
        } else {
            "{number} in a row wins."
        };
        #[cfg(feature = "clocks")]
        if let Some(control) = self.table.time_control() {
            writer.write(ending).write(" Clock: ").display(&control);
            return ".";
        }
        ending
    }

    /// Writes who has made a `choice` in swap2, and returns the template for the rest.
    #[cfg(feature = "club")]
    fn choice(&self, player: Player, choice: Choice, writer: &mut LineWriter<'a>) -> &'static str {
        let is_first = self.table.has_swapped_sides() == (player == Player::O);
        let unnamed = match self.table.game().seat(player) {
            Some(Seat::Computer(_)) => "The computer",
            _ if is_first => "The first player",
            _ => "The second player",
        };
        writer.player(player, None).literal(self.table.name(player).unwrap_or(unnamed));
        if choice == Choice::MoreMarks {
            " places two more marks: O and X."
        } else {
            " takes {player}."
        }
    }

    #[cfg(feature = "clocks")]
    fn time_left(&self, writer: &mut LineWriter<'a>) -> Progress {
        if self.table.time_control().is_none() {
            return Progress::Finished;
        }
        let mut before = "Time left: {player} ";
        for player in self.table.game().rules().players().iter() {
            if let Some(left) = self.table.time_left(player) {
                writer.player(player, None).write(before).display(&crate::table::ClockFace(left));
                before = ", {player} ";
            }
        }
        writer.write(".");
        Progress::LastLine
    }

    fn help(&self, question: Question, line: usize, writer: &mut LineWriter<'a>) -> Progress {
        let (is_over, is_remote) = (question == Question::Again, self.conversation.is_remote());
        let mut index = 0;
        let mut offer = |indent, text| {
            if index == line {
                writer.literal(indent).literal(text);
            }
            index += 1;
        };
        for text in question.help().iter().filter(|text| HAS_CODES || !text.is_empty()) {
            offer("", text);
        }
        #[cfg(feature = "club")]
        if let State::Win(players, size) = self.conversation.state
            && players.count() == crate::PlayerCount::TWO
            && size.get() >= 5
        {
            offer(
                "",
                "With renju, five win, and X may not make a double three, double four or six.",
            );
        }
        if question.takes_commands() && !question.asks_for_side() {
            for row in COMMANDS.iter().filter(|row| row.is_listed(is_over, is_remote)) {
                let remote = self.conversation.remote();
                if remote.is_none_or(|it| it.forbids(row.permission, self.table).is_none()) {
                    offer("  ", row.help);
                }
            }
            for text in self.conversation.settings.help {
                offer("", text);
            }
        }
        match self.conversation.state {
            _ if line < index => Progress::Line,
            State::Win(players, size) => {
                writer.number(WinLength::longest(players.count(), size).get());
                writer.write("Here it can be at most {number}.");
                Progress::LastLine
            }
            _ => Progress::Finished,
        }
    }

    fn list_move(&self, index: usize, text: &str, writer: &mut LineWriter<'a>) -> Progress {
        let game = self.table.game();
        let (player, cell) = (game.rules().players().mover(index), game.recorded(index));
        writer.number(index + 1).player(player, None).cell(cell).write(text);
        if index + 1 < game.move_count() { Progress::StoppableLine } else { Progress::LastLine }
    }
}

/// Writes the note that takes the place of the rest of a code or a list.
pub(super) fn write_stopped(section: Section, output: &mut dyn Output) -> Progress {
    let note = match section {
        Section::Code if HAS_CODES => {
            "The code was stopped, and cannot be used without its END line."
        }
        _ => "The list was stopped.",
    };
    output.write(Style::Note, note);
    Progress::LastLine
}
