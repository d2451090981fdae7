//! The sections that are only words, and need nothing kept from one line to the next.

use core::fmt;

use super::scene::Wrote;
use crate::bare::bare;
use crate::board::Storage;
use crate::dialogue::complaint::Complaint;
use crate::dialogue::notes::{Escaped, Notes};
use crate::dialogue::question::{COMMANDS, Question};
use crate::dialogue::reply::{Message, Reply, Section};
use crate::dialogue::session::Session;
use crate::dialogue::state::State;
use crate::dialogue::status::Status;
use crate::draw::{Output, Style, write_styled};
use crate::game::Game;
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

pub(super) struct Words<'a, S> {
    pub(super) reply: &'a Reply,
    pub(super) session: &'a Session<S>,
    pub(super) notes: &'a Notes,
}

impl<S: Storage> Words<'_, S> {
    pub(super) fn write(&self, section: Section, line: usize, output: &mut dyn Output) -> Wrote {
        let game = self.session.game();
        match (section, self.reply.next.status()) {
            (Section::Question, Status::Asking(question)) => {
                return self.ask(question, line, output);
            }
            (Section::Help, Status::Asking(question)) => return self.help(question, line, output),
            (Section::Moves, _) => return list_move(game, line, true, output),
            (Section::Plays, _) => {
                return list_move(game, self.reply.plays_from() + line, false, output);
            }
            (Section::Message, _) => {
                self.reply.message().into_iter().for_each(|&it| self.tell(it, output))
            }
            (Section::Rules, _) => state_rules(game, output),
            (Section::Outcome, _) => match game.outcome() {
                Some(Outcome::Win(player)) => say!(output, Status, "{} is the winner!", player),
                _ => output.write(Style::Status, "Tie Game!"),
            },
            (Section::Full, _) => {
                self.tell(Message::Error(Complaint::StorageFull { capacity: S::CAPACITY }), output)
            }
            (Section::WindowTip, _) => output.write(
                Style::Note,
                "Tip: type \"view\" to see only the cells round the last move of this large board.",
            ),
            (Section::EasyTip, _) => {
                let player =
                    if game.seat(Player::X) == Some(Seat::Person) { Player::O } else { Player::X };
                say!(
                    output,
                    Note,
                    "Tip: for a gentler opponent, type \"computer {} easy\".",
                    player
                )
            }
            (Section::HardTip, _) => {
                output.write(Style::Note, "Tip: hard cannot search here, so it plays as normal.")
            }
            (Section::JournalTip, _) => {
                let cause = Escaped(self.notes.detail());
                say!(
                    output,
                    Note,
                    "Tip: save often, since games cannot be kept for \"continue\": {cause}."
                )
            }
            (Section::CodeStopped, _) => output.write(
                Style::Note,
                "The code was stopped, and cannot be used without its END line.",
            ),
            (Section::ListStopped, _) => output.write(Style::Note, "The list was stopped."),
            (Section::Goodnight, _) => output.write(Style::Plain, "Goodnight!"),
            _ => return Wrote::Nothing,
        }
        Wrote::LastLine
    }

    fn tell(&self, message: Message, output: &mut dyn Output) {
        let (game, name) = (self.session.game(), Escaped(self.notes.name()));
        match message {
            Message::Error(complaint) => {
                let error = fmt::from_fn(|f| complaint.write(self.notes, f));
                say!(output, Error, "{error}")
            }
            Message::Saved => say!(output, Plain, "Game saved to {name}."),
            Message::Deleted => say!(output, Plain, "Deleted {name}."),
            Message::NameTip => say!(output, Note, "Tip: this game's save is {name}"),
            Message::ContinueTip => {
                let summary = Summary { rules: game.rules(), moves: game.move_count() as u32 };
                say!(output, Note, "Tip: type \"continue\" for an interrupted game: {summary}.")
            }
            Message::Hint(cell) => {
                output.point_at(cell);
                say!(output, Plain, "Try {}.", cell)
            }
            Message::Advice(advice) => {
                output.point_at(advice.cell);
                say!(output, Plain, "Try {}: {advice}", advice.cell)
            }
            Message::Mistake(index, mistake) => {
                let (player, cell) = (game.rules().players().mover(index), game.recorded(index));
                say!(output, Plain, "Move {} ({} {}): {mistake}", index + 1, player, cell)
            }
            Message::NoMistake => output.write(Style::Plain, "No mistake found."),
            Message::ReviewStopped => output.write(Style::Note, "The review was stopped."),
            Message::Score => {
                let score = self.session.score();
                output.write(Style::Plain, "Score: ");
                for player in game.rules().players().iter() {
                    say!(output, Plain, "{} {}, ", player, score.wins(player));
                }
                say!(output, Plain, "ties {}.", score.ties())
            }
            Message::NoMoves => output.write(Style::Plain, "No moves yet."),
            Message::Earlier(moves) => {
                say!(output, Plain, "After move {} of {}:", moves, game.move_count())
            }
        }
    }

    fn ask(&self, question: Question, line: usize, output: &mut dyn Output) -> Wrote {
        let name = Escaped(self.notes.name());
        match question {
            Question::Move if line == 0 => {
                say!(output, Status, "Player {}'s turn", self.session.game().turn());
                return Wrote::Line;
            }
            Question::Overwrite => say!(output, Question, "{name}"),
            Question::Delete => say!(output, Question, "Delete {name}"),
            _ => {}
        }
        output.write(Style::Question, question.text());
        Wrote::LastLine
    }

    fn help(&self, question: Question, line: usize, output: &mut dyn Output) -> Wrote {
        let own = question.help();
        let shared =
            if matches!(question, Question::Move | Question::Again) { COMMANDS } else { &[] };
        match (own.get(line).or_else(|| shared.get(line - own.len())), self.reply.next) {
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
}

fn state_rules<S: Storage>(game: &Game<S>, output: &mut dyn Output) {
    for (player, seat) in game.seats().iter() {
        say!(output, Plain, "{}{}", if player == Player::X { "Players: " } else { ", " }, player);
        if let Seat::Computer(level) = seat {
            say!(output, Plain, " (computer, {})", level.name());
        }
    }
    let exactly = if game.rules().is_exact() { "Exactly " } else { "" };
    say!(output, Plain, ". {}{} in a row wins.", exactly, game.rules().win_length().get());
}

fn list_move<S: Storage>(
    game: &Game<S>,
    index: usize,
    is_numbered: bool,
    output: &mut dyn Output,
) -> Wrote {
    let (player, cell, number) =
        (game.rules().players().mover(index), game.recorded(index), index + 1);
    if is_numbered {
        say!(output, Plain, "{}. {} {}", number, player, cell);
    } else {
        say!(output, Plain, "{} plays {}.", player, cell);
    }
    if number < game.move_count() { Wrote::StoppableLine } else { Wrote::LastLine }
}
