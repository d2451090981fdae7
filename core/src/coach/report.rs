//! The coach's answer to one question, and its lines of text.

use core::fmt;

use super::advice::Advice;
use super::analyser::Analyser;
use super::chart::{Chart, ChartScale};
use super::mistake::Mistake;
use super::review::{ProvenOnly, Review};
use crate::draw::{Output, Style, write_styled};
use crate::opponent::Suggestion;

/// What is asked of the coach.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Topic {
    Why,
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

#[derive(Clone)]
enum Content {
    Advice(Advice),
    Review(Review),
    Chart(Chart),
}

/// What a line of a report is about.
pub(crate) enum LineKind<'a> {
    /// The best move in the position after `moves` moves.
    Advice {
        moves: usize,
        suggestion: &'a Suggestion,
    },
    /// The move at `index`, counting from 0.
    Mistake {
        index: usize,
    },
    Chart(ChartScale),
    Error,
    Remark,
}

#[derive(Clone, Copy)]
enum ReportLine<'a> {
    Advice(&'a Advice),
    /// The moves that are expected to follow the advice.
    Variation(&'a Advice),
    Tip(ProvenOnly),
    Mistake(&'a Mistake),
    TurningPoint(&'a Mistake),
    NoMistake,
    /// The chart's line at this index.
    Chart(&'a Chart, usize),
    NoChart,
}

/// The work of [`coach::step`](super::step).
pub(super) fn step(
    analyser: &mut Analyser<'_, '_, '_>,
    topic: Topic,
    moves: usize,
    report: &mut Option<Report>,
) -> Option<usize> {
    if moves == 0 || topic == Topic::Why {
        let content = match topic {
            Topic::Why => analyser.at(moves, Advice::new).ok().flatten().map(Content::Advice),
            Topic::Review => Some(Content::Review(Review::new())),
            Topic::Chart => Some(Content::Chart(Chart::new(analyser.game))),
        };
        *report = content.map(|content| Report { content, write: Report::write_text });
    }
    match &mut report.as_mut()?.content {
        Content::Advice(_) => None,
        Content::Review(review) => review.step(analyser, moves),
        Content::Chart(chart) => chart.step(analyser),
    }
}

impl Report {
    /// What the line at `index` is about, counting from 0.
    pub(crate) fn line_kind(&self, index: usize) -> LineKind<'_> {
        match self.line(index) {
            Some(ReportLine::Advice(advice) | ReportLine::Variation(advice)) => {
                LineKind::Advice { moves: advice.moves, suggestion: &advice.suggestion }
            }
            Some(ReportLine::Mistake(mistake) | ReportLine::TurningPoint(mistake)) => {
                LineKind::Mistake { index: mistake.index }
            }
            Some(ReportLine::Chart(chart, _)) => LineKind::Chart(chart.scale),
            Some(ReportLine::NoChart) => LineKind::Error,
            _ => LineKind::Remark,
        }
    }

    /// Writes the line at `index`, counting from 0, without a line ending. Returns whether there is
    /// such a line.
    pub(crate) fn write(&self, index: usize, output: &mut dyn Output) -> bool {
        (self.write)(self, index, output)
    }

    fn line(&self, index: usize) -> Option<ReportLine<'_>> {
        match &self.content {
            Content::Advice(advice) => match index {
                0 => Some(ReportLine::Advice(advice)),
                1 if advice.suggestion.line().len() > 1 => Some(ReportLine::Variation(advice)),
                _ => None,
            },
            Content::Review(review) => {
                let tip = review.tip.map(ReportLine::Tip);
                let mistake = review.mistake.as_ref().map(ReportLine::Mistake);
                let summary = review.is_over.then(|| {
                    review.turning_point().map_or(ReportLine::NoMistake, ReportLine::TurningPoint)
                });
                [tip, mistake, summary].into_iter().flatten().nth(index)
            }
            Content::Chart(chart) if chart.is_available() => {
                (index < chart.line_count()).then_some(ReportLine::Chart(chart, index))
            }
            Content::Chart(_) => (index == 0).then_some(ReportLine::NoChart),
        }
    }

    fn write_text(&self, index: usize, output: &mut dyn Output) -> bool {
        let Some(line) = self.line(index) else { return false };
        let style = match line {
            ReportLine::Tip(_) => Style::Note,
            ReportLine::NoChart => Style::Error,
            _ => Style::Plain,
        };
        write_styled(output, style, &line);
        true
    }
}

impl fmt::Display for ReportLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Advice(advice) => advice.fmt(f),
            Self::Variation(advice) => advice.write_variation(f),
            Self::Tip(ProvenOnly::WholeGame) => f.write_str(
                "Tip: with no estimates for these rules, this lists only what is proven.",
            ),
            Self::Tip(ProvenOnly::UpToMove(moves)) => write!(
                f,
                "Tip: up to move {moves} of this long game, this lists only what is proven."
            ),
            Self::Mistake(mistake) => mistake.fmt(f),
            Self::TurningPoint(Mistake { index, player, played, .. }) => {
                write!(f, "Turning point: move {} ({player} {played}).", index + 1)
            }
            Self::NoMistake => f.write_str("No mistake found."),
            Self::Chart(chart, index) => chart.write(index, f),
            Self::NoChart => {
                f.write_str("Error: there are estimates only for two seats and 3 to 10 in a row.")
            }
        }
    }
}
