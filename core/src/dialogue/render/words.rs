//! The sections that are only words, and need nothing kept from one line to the next.

use super::{Pen, Scene, Wrote};
use crate::bare::Bare;
use crate::board::Storage;
use crate::dialogue::complaint::Complaint;
use crate::dialogue::question::{COMMANDS, Question};
use crate::dialogue::reply::{Section, Tip};
use crate::dialogue::state::State;
use crate::draw::{Output, Style};
use crate::outcome::Outcome;
use crate::player::Player;
use crate::rules::WinLength;
use crate::save::Summary;
use crate::seat::Seat;
use crate::table::Event;

impl<'a, S: Storage, const N: usize> Scene<'a, S, N> {
    #[inline(never)] // That takes less flash.
    pub(super) fn write(&self, section: Section, line: usize, pen: &mut Pen<'a>) -> Wrote {
        let (game, played) = (self.table.game(), self.table.game().move_count());
        (pen.file, pen.detail) = (self.talk.filename.as_str(), self.talk.detail.as_str());
        let text = match section {
            Section::Error(complaint) => {
                pen.style(Style::Error)
                    .number(played)
                    .say(complaint.heading())
                    .say(complaint.text());
                match complaint {
                    Complaint::Unusable(error) => pen.show(&error),
                    Complaint::ForeignPaste(detour) => {
                        pen.say(detour.answers()).say(", and paste it again")
                    }
                    _ => pen,
                };
                "."
            }
            Section::Tip(tip) => self.tip(tip, pen.style(Style::Note).say("Tip: ")),
            Section::Rules => self.rules(pen),
            Section::Moves if played == 0 => "No moves yet.",
            Section::Plays(from) => {
                return self.list_move(from + line, "{player} plays {cell}.", pen);
            }
            Section::Moves => return self.list_move(line, "{number}. {player} {cell}", pen),
            Section::Earlier(moves) => {
                pen.number(moves).say("After move {number}").number(played);
                " of {number}:"
            }
            Section::Outcome => {
                pen.style(Style::Status);
                if let Some(Outcome::Win(player)) = self.table.outcome() {
                    self.about(player, pen);
                    "{holder} is the winner!"
                } else {
                    "Tie Game!"
                }
            }
            Section::Event(Event::Resigned(player)) => {
                self.about(player, pen);
                "{holder} resigns."
            }
            Section::Event(Event::Tied) => "Tie agreed.",
            Section::Turn => {
                self.about(game.turn(), pen).style(Style::Status);
                self.table.name(game.turn()).map_or("Player {player}'s turn", |name| {
                    pen.quote(name.as_str());
                    "'s turn ({player})"
                })
            }
            Section::Question(question) => {
                pen.style(Style::Question);
                question.text()
            }
            Section::Help(question) => return self.help(question, line, pen),
            Section::Score => {
                let score = self.table.score();
                pen.say("Score: ");
                for player in game.rules().players().iter() {
                    self.about(player, pen)
                        .say("{holder} ")
                        .show(&Bare(score.wins(player)))
                        .say(", ");
                }
                pen.say("ties ").show(&Bare(score.ties()));
                "."
            }
            Section::Hint(cell) => {
                pen.point_at(cell);
                "Try {cell}."
            }
            Section::ReviewStopped => {
                pen.style(Style::Note);
                "The review was stopped."
            }
            Section::Saved => "Game saved to {file}.",
            Section::Deleted => "Deleted {file}.",
            Section::Goodnight => "Goodnight!",
            Section::Event(_)
            | Section::Board(_)
            | Section::Code
            | Section::Lesson
            | Section::Saves
            | Section::TakenSlots => {
                return Wrote::Nothing;
            }
        };
        pen.say(text);
        Wrote::LastLine
    }

    fn about<'p>(&self, player: Player, pen: &'p mut Pen<'a>) -> &'p mut Pen<'a> {
        pen.player(player, self.table.name(player))
    }

    /// Like the next, it returns the end of its text.
    fn tip(&self, tip: Tip, pen: &mut Pen<'a>) -> &'static str {
        let game = self.table.game();
        let computer =
            if game.seat(Player::X) == Some(Seat::Person) { Player::O } else { Player::X };
        pen.number(game.move_count()).player(computer, None).file = self.talk.own_name.as_str();
        match tip {
            Tip::Window => {
                "type \"view\" to see only the cells round the last move of this large board."
            }
            Tip::Easy => "for a gentler opponent, type \"computer {player} easy\".",
            Tip::NoSearch(level) => {
                pen.say(level.name());
                " cannot search here, so it plays as normal."
            }
            Tip::NextLevel(player, level) => {
                pen.player(player, None).detail = level.name();
                "for an even game, try \"computer {player} {detail}\"."
            }
            Tip::Journal => "save often, since games cannot be kept for \"continue\": {detail}.",
            Tip::Damage => "the journal was damaged, so the last changes may be missing.",
            Tip::OwnSave => "this game's save is {file}",
            Tip::BareSave => "there was room only for the game and its seats.",
            Tip::Dead => "nobody can win any more; type \"tie\" to end the game.",
            Tip::Swap => "type \"swap\" for a rematch in which another player starts.",
            Tip::Agreed => "this game ended by resign or tie; \"undo\" takes that back.",
            Tip::FurtherBack => "undo went back to move {number}, since a person plays next there.",
            Tip::Continue => {
                pen.say("type \"continue\" for an interrupted game: ");
                pen.summarise(Summary::new(game.rules(), game.move_count() as u32));
                for name in
                    game.rules().players().iter().filter_map(|player| self.table.name(player))
                {
                    pen.say(", ").quote(name.as_str());
                }
                if self.table.is_rematch() { ", in a series." } else { "." }
            }
        }
    }

    fn rules(&self, pen: &mut Pen<'a>) -> &'static str {
        let game = self.table.game();
        for (player, seat) in game.seats().iter() {
            self.about(player, pen).say(if player == Player::X {
                "Players: {holder}"
            } else {
                ", {holder}"
            });
            if let Seat::Computer(level) = seat {
                pen.say(" (computer, ").say(level.name()).say(")");
            }
        }
        pen.say(if game.rules().is_exact() { ". Exactly " } else { ". " });
        pen.number(game.rules().win_length().get());
        "{number} in a row wins."
    }

    fn help(&self, question: Question, line: usize, pen: &mut Pen<'a>) -> Wrote {
        let is_about_game = matches!(question, Question::Move | Question::Again);
        let lists = [question.help(), COMMANDS, self.talk.settings.help];
        let mut lines = lists[..if is_about_game { 3 } else { 1 }].iter().copied().flatten();
        match (lines.nth(line), self.talk.state) {
            (Some(text), _) => pen.quote(text),
            (None, State::Win(party, size)) => {
                pen.number(WinLength::longest(party.seats(), size).get());
                pen.say("With these players and this board, it can be at most {number}.");
                return Wrote::LastLine;
            }
            (None, _) => return Wrote::Nothing,
        };
        Wrote::Line
    }

    fn list_move(&self, index: usize, text: &str, pen: &mut Pen<'a>) -> Wrote {
        let game = self.table.game();
        let (player, cell) = (game.rules().players().mover(index), game.recorded(index));
        pen.number(index + 1).player(player, None).cell(cell).say(text);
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
