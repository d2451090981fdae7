//! A letter that is several lines high.

use font8x8::legacy::BASIC_LEGACY;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::Widget;

/// The side of the font's letters, in pixels. A pixel is a column wide and half a line high.
pub const FONT_PIXELS: u16 = 8;

/// It is drawn in the middle of its area, in half blocks, or else in copies of the letter itself.
pub struct BigLetter {
    pub letter: char,
    /// The side of its square. For a letter from the font, this must be at least [`FONT_PIXELS`].
    pub pixels: u16,
    /// Whether X and O are drawn as a cross and a ring, which suit any size.
    pub is_mark: bool,
    pub is_unicode: bool,
    pub style: Style,
}

impl BigLetter {
    /// Whether the pixel at this distance from the top left corner is part of the letter.
    fn has_ink(&self, x: i32, y: i32) -> bool {
        let side = i32::from(self.pixels);
        if !(0..side).contains(&x) || !(0..side).contains(&y) {
            return false;
        }
        // From the centre, in half pixels.
        let (right, down) = (2 * x + 1 - side, 2 * y + 1 - side);
        let (gap, is_small) = (right.abs() - down.abs(), self.pixels <= FONT_PIXELS);
        let stroke = if is_small { side / 2 - 1 } else { 4 + side / 20 * 2 };
        match self.letter {
            'X' if self.is_mark && is_small => (-2..=0).contains(&gap),
            'X' if self.is_mark => gap.abs() < stroke,
            'O' if self.is_mark => {
                ((side - stroke).pow(2)..side.pow(2)).contains(&(right.pow(2) + down.pow(2)))
            }
            letter => {
                let scale = side / i32::from(FONT_PIXELS);
                let margin = (side - scale * i32::from(FONT_PIXELS)) / 2;
                let [column, row] = [x, y].map(|at| (at - margin).div_euclid(scale) as usize);
                let bits = BASIC_LEGACY.get(letter as usize).and_then(|rows| rows.get(row));
                column < FONT_PIXELS.into() && bits.is_some_and(|bits| bits >> column & 1 == 1)
            }
        }
    }
}

impl Widget for BigLetter {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let margin = |room: u16| (i32::from(room) - i32::from(self.pixels)) / 2;
        let (left, top) = (margin(area.width), margin(2 * area.height));
        for position in area.intersection(buffer.area).positions() {
            let x = i32::from(position.x - area.x) - left;
            let y = 2 * i32::from(position.y - area.y) - top;
            let outer_y = if y < i32::from(self.pixels) / 2 { y } else { y + 1 };
            let symbol = match (self.has_ink(x, y), self.has_ink(x, y + 1)) {
                (false, false) => continue,
                // Whole lines would close the gaps in a small cross.
                _ if !self.is_unicode && self.pixels < FONT_PIXELS && !self.has_ink(x, outer_y) => {
                    continue;
                }
                _ if !self.is_unicode => self.letter,
                (true, true) => '█',
                (true, false) => '▀',
                (false, true) => '▄',
            };
            buffer[position].set_char(symbol).set_style(self.style);
        }
    }
}
