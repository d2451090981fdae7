//! The sections that are only words, and need nothing kept from one line to the next.

use core::fmt;

use super::{Scene, Wrote};
use crate::bare::bare;
use crate::board::Storage;
use crate::dialogue::question::{COMMANDS, Question};
use crate::dialogue::reply::{Section, Tip};
use crate::dialogue::state::State;
use crate::draw::{Output, Style, write_styled};
use crate::outcome::Outcome;
use crate::player::Player;
use crate::rules::WinLength;
use crate::save::Summary;
use crate::seat::Seat;

/// Formats straight into an output. Numbers, players and cells go after the text, to be made bare.
macro_rules! say {
    ($output:expr, $style:ident, $($text:tt)+) => {
        write_styled($output, Style::$style, bare!($($text)+))
    };
}

impl<S: Storage, const N: usize> Scene<'_, S, N> {
    pub(super) fn write(&self, section: Section, line: usize, output: &mut dyn Output) -> Wrote {
        let (game, filename) = (self.table.game(), self.talk.filename.escaped());
        match section {
            Section::Error(complaint) => {
                let error =
                    fmt::from_fn(|f| complaint.write(filename, self.talk.detail.escaped(), f));
                say!(output, Error, "{error}");
            }
            Section::Tip(tip) => self.tip(tip, output),
            Section::Rules => self.state_rules(output),
            Section::Plays(from) => return self.list_move(from + line, false, output),
            Section::Moves if game.move_count() == 0 => output.write(Style::Plain, "No moves yet."),
            Section::Moves => return self.list_move(line, true, output),
            Section::Earlier(moves) => {
                say!(output, Plain, "After move {} of {}:", moves, game.move_count());
            }
            Section::Outcome => match self.table.outcome() {
                Some(Outcome::Win(player)) => say!(output, Status, "{} is the winner!", player),
                _ => output.write(Style::Status, "Tie Game!"),
            },
            Section::Turn => say!(output, Status, "Player {}'s turn", game.turn()),
            Section::Question(question) => {
                match question {
                    Question::Overwrite => say!(output, Question, "{filename}"),
                    Question::Delete => say!(output, Question, "Delete {filename}"),
                    _ => {}
                }
                output.write(Style::Question, question.text());
            }
            Section::Help(question) => return self.help(question, line, output),
            Section::Score => {
                let score = self.table.score();
                output.write(Style::Plain, "Score: ");
                for player in game.rules().players().iter() {
                    say!(output, Plain, "{} {}, ", player, score.wins(player));
                }
                say!(output, Plain, "ties {}.", score.ties());
            }
            Section::Hint(cell) => {
                output.point_at(cell);
                say!(output, Plain, "Try {}.", cell);
            }
            Section::Advice(advice) => {
                output.point_at(advice.cell);
                say!(output, Plain, "Try {}: {advice}", advice.cell);
            }
            Section::Mistake(index, mistake) => {
                let (player, cell) = (game.rules().players().mover(index), game.recorded(index));
                say!(output, Plain, "Move {} ({} {}): {mistake}", index + 1, player, cell);
            }
            Section::NoMistake => output.write(Style::Plain, "No mistake found."),
            Section::ReviewStopped => output.write(Style::Note, "The review was stopped."),
            Section::Saved => say!(output, Plain, "Game saved to {filename}."),
            Section::Deleted => say!(output, Plain, "Deleted {filename}."),
            Section::Goodnight => output.write(Style::Plain, "Goodnight!"),
            Section::Event(_)
            | Section::Board(_)
            | Section::Code
            | Section::Saves
            | Section::TakenSlots => {
                return Wrote::Nothing;
            }
        }
        Wrote::LastLine
    }

    fn tip(&self, tip: Tip, output: &mut dyn Output) {
        let (game, cause) = (self.table.game(), self.talk.detail.escaped());
        output.write(Style::Note, "Tip: ");
        match tip {
            Tip::Window => output.write(
                Style::Note,
                "type \"view\" to see only the cells round the last move of this large board.",
            ),
            Tip::Easy => {
                let player =
                    if game.seat(Player::X) == Some(Seat::Person) { Player::O } else { Player::X };
                say!(output, Note, "for a gentler opponent, type \"computer {} easy\".", player);
            }
            Tip::Hard => {
                output.write(Style::Note, "hard cannot search here, so it plays as normal.")
            }
            Tip::Journal => {
                say!(
                    output,
                    Note,
                    "save often, since games cannot be kept for \"continue\": {cause}."
                );
            }
            Tip::OwnSave => {
                let name = self.talk.own_name.escaped();
                say!(output, Note, "this game's save is {name}");
            }
            Tip::Continue => {
                let summary = Summary { rules: game.rules(), moves: game.move_count() as u32 };
                say!(output, Note, "type \"continue\" for an interrupted game: {summary}.");
            }
        }
    }

    fn help(&self, question: Question, line: usize, output: &mut dyn Output) -> Wrote {
        let own = question.help();
        let shared =
            if matches!(question, Question::Move | Question::Again) { COMMANDS } else { &[] };
        match (own.get(line).or_else(|| shared.get(line - own.len())), self.talk.state) {
            (Some(text), _) => output.write(Style::Plain, text),
            (None, State::Win(party, size)) => {
                let longest = WinLength::longest(party.seats(), size).get();
                say!(
                    output,
                    Plain,
                    "With these players and this board, it can be at most {}.",
                    longest
                );
                return Wrote::LastLine;
            }
            (None, _) => return Wrote::Nothing,
        }
        Wrote::Line
    }

    fn state_rules(&self, output: &mut dyn Output) {
        let game = self.table.game();
        for (player, seat) in game.seats().iter() {
            say!(
                output,
                Plain,
                "{}{}",
                if player == Player::X { "Players: " } else { ", " },
                player
            );
            if let Seat::Computer(level) = seat {
                say!(output, Plain, " (computer, {})", level.name());
            }
        }
        let exactly = if game.rules().is_exact() { "Exactly " } else { "" };
        say!(output, Plain, ". {}{} in a row wins.", exactly, game.rules().win_length().get());
    }

    fn list_move(&self, index: usize, is_numbered: bool, output: &mut dyn Output) -> Wrote {
        let game = self.table.game();
        let (player, cell) = (game.rules().players().mover(index), game.recorded(index));
        if is_numbered {
            say!(output, Plain, "{}. {} {}", index + 1, player, cell);
        } else {
            say!(output, Plain, "{} plays {}.", player, cell);
        }
        if index + 1 < game.move_count() { Wrote::StoppableLine } else { Wrote::LastLine }
    }
}

/// What takes the place of the rest of a code or a list.
pub(super) fn write_stopped(section: Section, output: &mut dyn Output) -> Wrote {
    let note = match section {
        Section::Code => "The code was stopped, and cannot be used without its END line.",
        _ => "The list was stopped.",
    };
    output.write(Style::Note, note);
    Wrote::LastLine
}
