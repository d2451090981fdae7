//! The colours and effects for each kind of text. The game is fully readable without them.

use anstyle::{Ansi256Color, AnsiColor};
use tictactoe_core::{Player, Style};

/// From the 256-colour cube, which themes leave alone. All are mid-tones, to read on black and
/// on white, and neighbours in turn order are far apart in hue. The 14th player starts again.
const PLAYER_COLORS: [u8; 13] = [196, 33, 28, 164, 166, 30, 99, 100, 198, 27, 131, 65, 129];

/// Splits `text` into runs of one terminal style each, and passes them to `paint`.
pub fn paint(style: Style, text: &str, mut paint: impl FnMut(anstyle::Style, &str)) {
    let mark = |symbol: &str| symbol.parse().map_or(anstyle::Style::new(), player_style);
    match style {
        Style::Board => {
            for run in text.split_inclusive(|symbol: char| symbol.is_ascii_alphabetic()) {
                let grid = run.trim_end_matches(|symbol: char| symbol.is_ascii_alphabetic());
                let symbol = &run[grid.len()..];
                for (style, text) in
                    [(anstyle::Style::new().dimmed(), grid), (mark(symbol), symbol)]
                {
                    if !text.is_empty() {
                        paint(style, text);
                    }
                }
            }
        }
        Style::LastMove => paint(mark(text).underline(), text),
        Style::WinningLine => paint(mark(text).invert(), text),
        Style::Status => paint(anstyle::Style::new().bold(), text),
        Style::Error => paint(AnsiColor::Red.on_default(), text),
        Style::Note => paint(anstyle::Style::new().italic(), text),
        _ => paint(anstyle::Style::new(), text),
    }
}

pub fn player_style(player: Player) -> anstyle::Style {
    Ansi256Color(PLAYER_COLORS[player.index() % PLAYER_COLORS.len()]).on_default().bold()
}

#[cfg(test)]
mod tests {
    use super::PLAYER_COLORS;

    /// Relative luminance, as WCAG defines it, of an entry of xterm's colour cube.
    fn luminance(color: u8) -> f64 {
        let linear = |step: u8| {
            if step == 0 {
                0.0
            } else {
                ((f64::from(55 + 40 * step) / 255.0 + 0.055) / 1.055).powf(2.4)
            }
        };
        let cube = color - 16;
        0.2126 * linear(cube / 36) + 0.7152 * linear(cube / 6 % 6) + 0.0722 * linear(cube % 6)
    }

    #[test]
    fn every_player_has_a_contrast_of_three_on_black_and_on_white() {
        for color in PLAYER_COLORS {
            let lightness = luminance(color) + 0.05;
            assert!(lightness / 0.05 >= 3.0 && 1.05 / lightness >= 3.0, "colour {color}");
        }
    }
}
