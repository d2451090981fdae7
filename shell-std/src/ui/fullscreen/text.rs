//! Lines of styled text, for a frame or for the ordinary screen.

use std::fmt::Write;
use std::ops::ControlFlow;

use anstyle::Effects;
use ratatui::style::{Color, Modifier};
use ratatui::text::Span;
use tictactoe_core::{Output, Style};

use crate::ui::palette;

#[derive(Clone, Default)]
pub struct StyledLine(Vec<(anstyle::Style, String)>);

impl StyledLine {
    pub fn new(style: Style, text: &str) -> Self {
        let mut line = Self::default();
        line.write(style, text);
        line
    }

    #[must_use]
    pub fn with(mut self, style: anstyle::Style, text: impl Into<String>) -> Self {
        self.0.push((style, text.into()));
        self
    }

    #[must_use]
    pub fn then(mut self, rest: Self) -> Self {
        self.0.extend(rest.0);
        self
    }

    pub fn widget(&self, color: bool) -> ratatui::text::Line<'_> {
        self.runs(color).map(|(style, text)| Span::styled(text, to_ratatui(style))).collect()
    }

    /// With escape sequences and a line end, for the ordinary screen.
    pub fn to_ansi(&self, color: bool) -> String {
        let mut ansi = String::new();
        for (style, text) in self.runs(color) {
            let _ = write!(ansi, "{style}{text}{style:#}");
        }
        ansi + "\n"
    }

    fn write(&mut self, style: Style, text: &str) {
        palette::paint(style, text, |style, run| self.0.push((style, run.to_owned())));
    }

    fn runs(&self, color: bool) -> impl Iterator<Item = (anstyle::Style, &str)> {
        self.0
            .iter()
            .map(move |(style, text)| (if color { *style } else { anstyle::Style::new() }, &**text))
    }
}

/// An [`Output`] that collects whole lines.
#[derive(Default)]
pub struct LineCollector {
    pub lines: Vec<StyledLine>,
    current: StyledLine,
}

impl Output for LineCollector {
    fn write(&mut self, style: Style, text: &str) {
        self.current.write(style, text);
    }

    fn end_line(&mut self) -> ControlFlow<()> {
        self.lines.push(std::mem::take(&mut self.current));
        ControlFlow::Continue(())
    }
}

pub fn to_ratatui(style: anstyle::Style) -> ratatui::style::Style {
    const EFFECTS: [(Effects, Modifier); 5] = [
        (Effects::BOLD, Modifier::BOLD),
        (Effects::DIMMED, Modifier::DIM),
        (Effects::ITALIC, Modifier::ITALIC),
        (Effects::UNDERLINE, Modifier::UNDERLINED),
        (Effects::INVERT, Modifier::REVERSED),
    ];
    let color = match style.get_fg_color() {
        Some(anstyle::Color::Ansi(color)) => Color::Indexed(color as u8),
        Some(anstyle::Color::Ansi256(color)) => Color::Indexed(color.0),
        Some(anstyle::Color::Rgb(color)) => Color::Rgb(color.0, color.1, color.2),
        None => Color::Reset,
    };
    let modifiers = EFFECTS.into_iter().filter(|(effect, _)| style.get_effects().contains(*effect));
    modifiers.fold(ratatui::style::Style::new().fg(color), |style, (_, modifier)| {
        style.add_modifier(modifier)
    })
}
