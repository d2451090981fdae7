//! Lines of the dialogue's styled text, kept so that they can be drawn again.

use std::io::{self, Write};
use std::ops::ControlFlow;

use anstyle::{Color as Ink, Effects, Style as Look};
use ratatui::style::{Color, Modifier};
use ratatui::text::Span;
use tictactoe_core::{Output, Style};

use crate::palette;

#[derive(Clone, Default)]
pub struct Line(Vec<(Style, String)>);

impl Line {
    pub fn push(&mut self, style: Style, text: &str) {
        match self.0.last_mut() {
            Some((last, span)) if *last == style => span.push_str(text),
            _ => self.0.push((style, text.to_owned())),
        }
    }

    /// The style that it starts in, or `None` if it is empty.
    pub fn style(&self) -> Option<Style> {
        self.0.first().map(|(style, _)| *style)
    }

    /// Breaks a line of one style to fit `width`.
    pub fn wrapped(&self, width: u16) -> Vec<Self> {
        let pieces = self.0.iter().flat_map(|(style, text)| {
            textwrap::wrap(text, usize::from(width))
                .into_iter()
                .map(|piece| Self(vec![(*style, piece.into_owned())]))
        });
        pieces.collect()
    }

    pub fn widget(&self, color: bool) -> ratatui::text::Line<'static> {
        let mut spans = Vec::new();
        self.paint(color, |look, text| spans.push(Span::styled(text.to_owned(), convert(look))));
        spans.into()
    }

    fn paint(&self, color: bool, mut paint: impl FnMut(Look, &str)) {
        for (style, text) in &self.0 {
            if color { palette::paint(*style, text, &mut paint) } else { paint(Look::new(), text) }
        }
    }
}

/// An output that keeps all that it is given.
#[derive(Default)]
pub struct Lines {
    pub ended: Vec<Line>,
    current: Line,
}

impl Output for Lines {
    fn write(&mut self, style: Style, text: &str) {
        self.current.push(style, text);
    }

    fn end_line(&mut self) -> ControlFlow<()> {
        self.ended.push(std::mem::take(&mut self.current));
        ControlFlow::Continue(())
    }
}

/// Prints `lines` on the ordinary screen.
pub fn print(lines: &[Line], color: bool) -> io::Result<()> {
    let mut text = String::new();
    for line in lines {
        line.paint(color, |look, run| text += &format!("{look}{run}{look:#}"));
        text.push('\n');
    }
    io::stdout().write_all(text.as_bytes())
}

fn convert(look: Look) -> ratatui::style::Style {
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
