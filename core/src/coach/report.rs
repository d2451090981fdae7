//! The coach's answer to one question of the dialogue, and its lines of text.
//!
//! The dialogue calls [`step`](super::step) until a [`Report`] is finished, and writes the report's new
//! lines after each step. Everything that the next step needs is kept in the report.

use core::fmt;

use super::advice::Advice;
use super::chart::Chart;
use super::judgement::Judgement;
use super::mistake::{Fault, Mistake};
use super::review::{ProvenOnly, Review};
use super::searches::Coach;
use super::shape::Shapes;
use crate::cell::Cell;
use crate::club::renju::Foul;
use crate::draw::{Output, Style, write_styled};
use crate::opponent::{DynGame, Suggestion};
use crate::player::Player;

/// What is asked of the coach.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Topic {
    Hint,
    Why,
    /// `why 7 7`.
    Judge,
    Review,
    Chart,
}

/// An answer that is finished or still being computed. Its lines are those of the latest step.
#[derive(Clone)]
pub(crate) struct Report {
    content: Content,
    /// Always [`Self::write_text`]. Through a pointer, the text is linked only into a program that
    /// can make a report.
    write: fn(&Self, usize, &mut dyn Output) -> bool,
}

/// A `usize` is the number of moves in the position.
#[derive(Clone)]
enum Content {
    Hint(Cell),
    Advice(usize, Advice),
    Judgement(usize, Judgement),
    /// `why 7 7` was asked about a cell that cannot be played.
    NotFree(Cell),
    Forbidden(Cell, Foul),
    /// With the turning point's move, once the review is over.
    Review(Review, Option<(Player, Cell)>),
    Chart(Chart),
}

/// What a line of a report is about. An `index` of a move counts from 0.
pub(crate) enum LineKind<'a> {
    Hint(Cell),
    /// A move in the position after `moves` moves.
    Advice {
        moves: usize,
        suggestion: &'a Suggestion,
        shapes: Shapes,
    },
    Mistake {
        index: usize,
        fault: Fault,
    },
    Decided {
        index: usize,
    },
    TurningPoint {
        index: usize,
    },
    Chart(&'a Chart),
    Error,
    Remark,
}

#[derive(Clone, Copy)]
enum ReportLine<'a> {
    Hint(Cell),
    Advice(usize, &'a Advice),
    /// The advice's alternative at this index.
    Alternative(&'a Advice, usize),
    Judgement(usize, &'a Judgement),
    NotFree(Cell),
    Forbidden(Cell, Foul),
    /// The moves that are expected to follow.
    Variation(&'a Suggestion),
    Tip(ProvenOnly),
    Mistake(&'a Mistake),
    /// The winner, and a number of moves.
    Decided(Player, usize),
    /// The move at this index.
    TurningPoint(usize, Player, Cell),
    NoMistake,
    /// The chart's line at this index.
    Chart(&'a Chart, usize),
    NoChart,
}

/// The work of [`coach::step`](super::step).
pub(super) fn step(
    coach: &mut Coach<'_>,
    game: &mut dyn DynGame,
    (topic, cell): (Topic, Cell),
    moves: usize,
    report: &mut Option<Report>,
) -> Option<usize> {
    if moves == 0 || !matches!(topic, Topic::Review | Topic::Chart) {
        let content = match topic {
            Topic::Hint => coach.assess_earlier(game, moves).0.map(Content::Hint),
            Topic::Why => {
                let advice = game.with_position(moves, |it| Advice::new(coach, it));
                advice.ok().flatten().map(|advice| Content::Advice(moves, advice))
            }
            Topic::Judge
                if !game.rules().size().contains(cell)
                    || (0..moves).any(|index| game.move_at(index) == cell) =>
            {
                Some(Content::NotFree(cell))
            }
            Topic::Judge
                if let Some(foul) = game.with_earlier_snapshot(moves, cell, |it| it.foul(cell)) =>
            {
                Some(Content::Forbidden(cell, foul))
            }
            Topic::Judge => {
                let judgement = game.with_position(moves, |it| Judgement::new(coach, it, cell));
                judgement.ok().flatten().map(|judgement| Content::Judgement(moves, judgement))
            }
            Topic::Review => Some(Content::Review(Review::new(game), None)),
            Topic::Chart => Some(Content::Chart(Chart::new(game))),
        };
        *report = content.map(|content| Report { content, write: Report::write_text });
    }
    match &mut report.as_mut()?.content {
        Content::Review(review, turning_move) => {
            let next = review.step(coach, game, moves);
            let move_at = |index| (game.rules().players().mover(index), game.move_at(index));
            *turning_move = review.turning_point().map(move_at);
            next
        }
        Content::Chart(chart) => chart.step(coach, game),
        _ => None,
    }
}

impl Report {
    /// What the line at `index` is about, counting from 0.
    pub(crate) fn line_kind(&self, index: usize) -> LineKind<'_> {
        match self.line(index) {
            Some(ReportLine::Hint(cell)) => LineKind::Hint(cell),
            Some(ReportLine::Advice(moves, advice)) => {
                LineKind::Advice { moves, suggestion: advice.suggestion(), shapes: advice.shapes() }
            }
            Some(ReportLine::Judgement(moves, it)) => {
                LineKind::Advice { moves, suggestion: it.suggestion(), shapes: it.shapes() }
            }
            Some(ReportLine::Mistake(mistake)) => {
                LineKind::Mistake { index: mistake.index, fault: mistake.fault() }
            }
            Some(ReportLine::Decided(_, moves)) => LineKind::Decided { index: moves - 1 },
            Some(ReportLine::TurningPoint(index, ..)) => LineKind::TurningPoint { index },
            Some(ReportLine::Chart(chart, _)) => LineKind::Chart(chart),
            Some(ReportLine::NoChart | ReportLine::NotFree(_) | ReportLine::Forbidden(..)) => {
                LineKind::Error
            }
            _ => LineKind::Remark,
        }
    }

    /// Writes the line at `index`, counting from 0, without a line ending. Returns whether there is
    /// such a line.
    pub(crate) fn write(&self, index: usize, output: &mut dyn Output) -> bool {
        (self.write)(self, index, output)
    }

    fn line(&self, index: usize) -> Option<ReportLine<'_>> {
        let variation = |suggestion| {
            Suggestion::line_text(suggestion).map(|_| ReportLine::Variation(suggestion))
        };
        let mut lines = [None; 4];
        match &self.content {
            &Content::Hint(cell) => lines[0] = Some(ReportLine::Hint(cell)),
            Content::Advice(moves, advice) => {
                let other =
                    |at| advice.alternatives().nth(at).map(|_| ReportLine::Alternative(advice, at));
                let first = Some(ReportLine::Advice(*moves, advice));
                lines = [first, variation(advice.suggestion()), other(0), other(1)];
            }
            Content::Judgement(moves, judgement) => {
                lines[0] = Some(ReportLine::Judgement(*moves, judgement));
                lines[1] = variation(judgement.suggestion());
            }
            &Content::NotFree(cell) => lines[0] = Some(ReportLine::NotFree(cell)),
            &Content::Forbidden(cell, foul) => lines[0] = Some(ReportLine::Forbidden(cell, foul)),
            Content::Review(review, turning_move) => {
                lines[0] = review.tip.map(ReportLine::Tip);
                lines[1] = review.mistake.as_ref().map(ReportLine::Mistake);
                if review.is_over() {
                    lines[2] = review.decided().map(|(winner, at)| ReportLine::Decided(winner, at));
                    lines[3] = Some(match review.turning_point().zip(*turning_move) {
                        Some((at, (player, cell))) => ReportLine::TurningPoint(at, player, cell),
                        None => ReportLine::NoMistake,
                    });
                }
            }
            Content::Chart(chart) if chart.is_available() => {
                return (index < chart.line_count()).then_some(ReportLine::Chart(chart, index));
            }
            Content::Chart(_) => lines[0] = Some(ReportLine::NoChart),
        }
        lines.into_iter().flatten().nth(index)
    }

    fn write_text(&self, index: usize, output: &mut dyn Output) -> bool {
        let Some(line) = self.line(index) else { return false };
        let style = match line {
            ReportLine::Tip(_) => Style::Note,
            ReportLine::NoChart | ReportLine::NotFree(_) | ReportLine::Forbidden(..) => {
                Style::Error
            }
            _ => Style::Plain,
        };
        write_styled(output, style, &line);
        true
    }
}

impl fmt::Display for ReportLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Hint(cell) => write!(f, "Try {cell}."),
            Self::Advice(_, advice) => advice.fmt(f),
            Self::Alternative(advice, index) => {
                advice.alternatives().nth(index).map_or(Ok(()), |line| line.fmt(f))
            }
            Self::Judgement(_, judgement) => judgement.fmt(f),
            Self::NotFree(cell) => write!(f, "Error: {cell} is not a free cell of this board."),
            Self::Forbidden(cell, foul) => {
                write!(f, "Invalid Position: {cell} makes {foul}, which X may not do in renju.")
            }
            Self::Variation(suggestion) => suggestion.line_text().map_or(Ok(()), |it| it.fmt(f)),
            Self::Tip(ProvenOnly::WholeGame) => f.write_str(
                "Tip: with no estimates for these rules, this lists only what is proven.",
            ),
            Self::Tip(ProvenOnly::UpToMove(moves)) => write!(
                f,
                "Tip: up to move {moves} of this long game, this lists only what is proven."
            ),
            Self::Mistake(mistake) => mistake.fmt(f),
            Self::Decided(winner, moves) => {
                write!(f, "Decided: move {moves}. From there on, {winner} could not be stopped.")
            }
            Self::TurningPoint(index, player, cell) => {
                write!(f, "Turning point: move {} ({player} {cell}).", index + 1)
            }
            Self::NoMistake => f.write_str("No mistake found."),
            Self::Chart(chart, index) => chart.write(index, f),
            Self::NoChart => {
                f.write_str("Error: there are estimates only for two seats and 3 to 10 in a row.")
            }
        }
    }
}
