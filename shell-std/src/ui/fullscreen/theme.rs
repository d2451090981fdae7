//! The colours and characters that the terminal can show.

use ratatui::style::Style;
use ratatui::symbols::{border, line};
use tictactoe_core::Player;

use super::text::to_ratatui;
use crate::ui::palette::player_style;

/// No style here sets a background, so all of them work on dark and on light terminals.
#[derive(Clone, Copy)]
pub struct Theme {
    pub color: bool,
    pub is_unicode: bool,
}

impl Theme {
    pub fn of_terminal(color: bool) -> Self {
        Self { color, is_unicode: supports_unicode::on(supports_unicode::Stream::Stdout) }
    }

    /// `style`, without its colour if there is none.
    pub fn style(self, style: anstyle::Style) -> Style {
        to_ratatui(if self.color { style } else { style.fg_color(None) })
    }

    pub fn player(self, player: Player) -> Style {
        self.style(player_style(player))
    }

    /// For whatever is selected in a menu.
    pub fn accent(self) -> Style {
        self.player(Player::O)
    }

    pub const fn pick<'a>(self, unicode: &'a str, ascii: &'a str) -> &'a str {
        if self.is_unicode { unicode } else { ascii }
    }

    /// The lines of a grid: across, down, and where they cross.
    pub const fn grid(self) -> [&'static str; 3] {
        if self.is_unicode {
            [line::HORIZONTAL, line::VERTICAL, line::CROSS]
        } else {
            ["-", "|", "+"]
        }
    }

    pub const fn border(self) -> border::Set<'static> {
        const ASCII: border::Set<'_> = border::Set {
            top_left: "+",
            top_right: "+",
            bottom_left: "+",
            bottom_right: "+",
            vertical_left: "|",
            vertical_right: "|",
            horizontal_top: "-",
            horizontal_bottom: "-",
        };
        if self.is_unicode { border::ROUNDED } else { ASCII }
    }
}
