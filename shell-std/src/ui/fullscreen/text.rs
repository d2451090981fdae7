//! Rows of styled text, for a frame or for the ordinary screen.

use std::fmt::Write;
use std::ops::ControlFlow;

use anstyle::{Color as Ink, Effects, Style as Look};
use ratatui::style::{Color, Modifier};
use ratatui::text::Span;
use tictactoe_core::{Output, Style};

use crate::ui::palette;

#[derive(Clone, Default)]
pub struct Row(Vec<(Look, String)>);

impl Row {
    pub fn styled(style: Style, text: &str) -> Self {
        let mut line = Self::default();
        line.write(style, text);
        line
    }

    #[must_use]
    pub fn with(mut self, look: Look, text: impl Into<String>) -> Self {
        self.0.push((look, text.into()));
        self
    }

    pub fn widget(&self, color: bool) -> ratatui::text::Line<'_> {
        self.runs(color).map(|(look, text)| Span::styled(text, convert(look))).collect()
    }

    /// With escape sequences and a line end, for the ordinary screen.
    pub fn printed(&self, color: bool) -> String {
        let mut printed = String::new();
        for (look, text) in self.runs(color) {
            let _ = write!(printed, "{look}{text}{look:#}");
        }
        printed + "\n"
    }

    fn write(&mut self, style: Style, text: &str) {
        palette::paint(style, text, |look, run| self.0.push((look, run.to_owned())));
    }

    fn runs(&self, color: bool) -> impl Iterator<Item = (Look, &str)> {
        self.0.iter().map(move |(look, text)| (if color { *look } else { Look::new() }, &**text))
    }
}

/// An output that keeps all that it is given.
#[derive(Default)]
pub struct Rows {
    pub ended: Vec<Row>,
    current: Row,
}

impl Output for Rows {
    fn write(&mut self, style: Style, text: &str) {
        self.current.write(style, text);
    }

    fn end_line(&mut self) -> ControlFlow<()> {
        self.ended.push(std::mem::take(&mut self.current));
        ControlFlow::Continue(())
    }
}

pub fn convert(look: Look) -> ratatui::style::Style {
    const EFFECTS: [(Effects, Modifier); 5] = [
        (Effects::BOLD, Modifier::BOLD),
        (Effects::DIMMED, Modifier::DIM),
        (Effects::ITALIC, Modifier::ITALIC),
        (Effects::UNDERLINE, Modifier::UNDERLINED),
        (Effects::INVERT, Modifier::REVERSED),
    ];
    let color = match look.get_fg_color() {
        Some(Ink::Ansi(color)) => Color::Indexed(color as u8),
        Some(Ink::Ansi256(color)) => Color::Indexed(color.0),
        Some(Ink::Rgb(color)) => Color::Rgb(color.0, color.1, color.2),
        None => Color::Reset,
    };
    let modifiers = EFFECTS.into_iter().filter(|(effect, _)| look.get_effects().contains(*effect));
    modifiers.fold(ratatui::style::Style::new().fg(color), |style, (_, modifier)| {
        style.add_modifier(modifier)
    })
}
