//! `why`, `review` and `chart`. A lesson is worked out in steps, between which all that it needs is
//! kept in it and nothing in the lent memory. So it is the same whatever was asked before.

mod advice;
mod chart;
mod mistake;
mod review;

use core::fmt;

use super::analysis::{Suggestion, Wish};
use super::prospect::Prospect;
use super::search::SOLVABLE_CELLS;
use super::{Engine, Limits};
use crate::cell::Cell;
use crate::draw::{Output, Style, write_styled};
use crate::opponent::record::Record;
use crate::outcome::Outcome;
use advice::Advice;
use chart::Chart;
pub use chart::ChartScale;
use mistake::Mistake;
use review::Review;

/// For a position that may be solved. No game has more than a few dozen of those.
const ENDGAME_POSITIONS: u32 = 150_000;

/// What is asked of the coach.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Subject {
    Why,
    Review,
    Chart,
}

#[derive(Clone)]
pub(crate) struct Lesson {
    content: Content,
    /// Set by the engine, so that a program with no engine links none of the words.
    write: fn(&Self, usize, &mut dyn Output) -> bool,
}

#[derive(Clone)]
enum Content {
    Advice(Advice),
    Review(Review),
    Chart(Chart),
}

/// One line of what the latest step has to say.
#[derive(Clone, Copy)]
enum Line<'a> {
    Advice(&'a Advice),
    Foreseen(&'a Advice),
    /// Up to this move, or in the whole game, a review lists only what is proven.
    ProvenOnly(Option<usize>),
    Mistake(&'a Mistake),
    TurningPoint(&'a Mistake),
    NoMistake,
    Chart(&'a Chart, usize),
    NoChart,
}

/// What a line of a report is about.
pub(crate) enum LineKind<'a> {
    /// The best move in the position after so many `moves`.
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

impl Lesson {
    pub(crate) fn line_kind(&self, number: usize) -> LineKind<'_> {
        match self.line(number) {
            Some(Line::Advice(advice) | Line::Foreseen(advice)) => {
                LineKind::Advice { moves: advice.moves, suggestion: &advice.suggestion }
            }
            Some(Line::Mistake(mistake) | Line::TurningPoint(mistake)) => {
                LineKind::Mistake { index: mistake.index }
            }
            Some(Line::Chart(chart, _)) => LineKind::Chart(chart.scale),
            Some(Line::NoChart) => LineKind::Error,
            _ => LineKind::Remark,
        }
    }

    /// Writes the line that has so many before it, but not its end. Returns whether there is one.
    pub(crate) fn write(&self, line: usize, output: &mut dyn Output) -> bool {
        (self.write)(self, line, output)
    }

    fn line(&self, number: usize) -> Option<Line<'_>> {
        match &self.content {
            Content::Advice(advice) => advice.line(number),
            Content::Review(review) => review.lines().nth(number),
            Content::Chart(chart) => chart.line(number),
        }
    }

    fn new(content: Content) -> Self {
        Self { content, write: Self::write_words }
    }

    fn write_words(&self, number: usize, output: &mut dyn Output) -> bool {
        let Some(line) = self.line(number) else { return false };
        let style = match line {
            Line::ProvenOnly(_) => Style::Note,
            Line::NoChart => Style::Error,
            _ => Style::Plain,
        };
        write_styled(output, style, &line);
        true
    }
}

impl fmt::Display for Line<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const WHERE: &str = "there are estimates only for two seats and 3 to 10 in a row";
        match *self {
            Self::Advice(advice) => advice.fmt(f),
            Self::Foreseen(advice) => advice.write_foreseen(f),
            Self::ProvenOnly(None) => f.write_str(
                "Tip: with no estimates for these rules, this lists only what is proven.",
            ),
            Self::ProvenOnly(Some(moves)) => {
                write!(
                    f,
                    "Tip: up to move {moves} of this long game, this lists only what is proven."
                )
            }
            Self::Mistake(mistake) => mistake.fmt(f),
            Self::TurningPoint(Mistake { index, player, played, .. }) => {
                write!(f, "Turning point: move {} ({player} {played}).", index + 1)
            }
            Self::NoMistake => f.write_str("No mistake found."),
            Self::Chart(chart, line) => chart.write(line, f),
            Self::NoChart => write!(f, "Error: {WHERE}."),
        }
    }
}

/// All that a step works with. The game is wound back and forth, and left as it was.
pub(in crate::opponent) struct Coach<'a, 'e, 'l> {
    pub(in crate::opponent) engine: &'a mut Engine<'e>,
    pub(in crate::opponent) limits: &'a mut Limits<'l>,
    pub(in crate::opponent) game: &'a mut dyn Record,
}

/// The best move of a position, if the game goes on, and what the mover can expect.
#[derive(Clone, Copy)]
struct Assessment {
    best: Option<Cell>,
    prospect: Prospect,
}

impl Coach<'_, '_, '_> {
    /// Does the step for the position after so many `moves`, and returns those of the next step.
    /// A review and a chart start from 0.
    pub(in crate::opponent) fn teach(
        &mut self,
        subject: Subject,
        moves: usize,
        lesson: &mut Option<Lesson>,
    ) -> Option<usize> {
        if moves == 0 || subject == Subject::Why {
            let content = match subject {
                Subject::Why => self.at(moves, Advice::new).ok().flatten().map(Content::Advice),
                Subject::Review => Some(Content::Review(Review::default())),
                Subject::Chart => Some(Content::Chart(Chart::new(self.game))),
            };
            *lesson = content.map(Lesson::new);
        }
        match &mut lesson.as_mut()?.content {
            Content::Advice(_) => None,
            Content::Review(review) => review.step(self, moves),
            Content::Chart(chart) => chart.step(self),
        }
    }

    /// Of the position after so many `moves`, with the moves `besides` left out.
    fn assess(&mut self, moves: usize, besides: &[Cell]) -> Assessment {
        let free = self.game.heading().0.size().area() - moves as u32;
        let is_endgame = free <= SOLVABLE_CELLS.into();
        let positions = if is_endgame { ENDGAME_POSITIONS } else { Limits::REVIEW_POSITIONS };
        let suggested = self.at(moves, |Coach { engine, limits, game }| {
            let (limits, wish) =
                (&mut limits.within(positions), Wish { besides, wants_line: false });
            game.view(|scene| engine.suggest(scene, limits, wish))
        });
        let (best, prospect) = match suggested {
            Ok(Some(suggestion)) => (Some(suggestion.cell), suggestion.prospect),
            Ok(None) => (None, Prospect::Unknown),
            Err(Outcome::Tie) => (None, Prospect::Tie),
            Err(Outcome::Win(_)) => (None, Prospect::Loss { moves: 0 }),
        };
        Assessment { best, prospect }
    }

    /// Calls `look` with the game as it stood after so many `moves`, unless it was over.
    fn at<T>(&mut self, moves: usize, look: impl FnOnce(&mut Self) -> T) -> Result<T, Outcome> {
        let (.., all) = self.game.heading();
        let seen = self.game.wind(moves).map_or_else(|| Ok(look(self)), Err);
        self.game.wind(all);
        seen
    }
}
