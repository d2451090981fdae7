//! Writes a text with blanks in it, such as `{holder} is the winner!`. So the words stay plain
//! data, and cost a firmware far less than a `format_args!` each.

use core::fmt::Display;

use crate::bare::Bare;
use crate::cell::Cell;
use crate::dialogue::note::Escaped;
use crate::draw::{Output, Style, write_styled};
use crate::name::Name;
use crate::player::Player;
use crate::save::Summary;

/// An output, and what each blank stands for. A blank is known by its first letter.
pub(super) struct Pen<'a> {
    output: &'a mut dyn Output,
    style: Style,
    number: usize,
    cell: Cell,
    player: Player,
    /// With the player, it makes the `{holder}`.
    name: Option<&'a Name>,
    /// Text from outside, which is escaped.
    pub(super) file: &'a str,
    pub(super) detail: &'a str,
}

impl<'a> Pen<'a> {
    pub(super) fn new(output: &'a mut dyn Output) -> Self {
        let (cell, player) = (Cell::new(0, 0), Player::X);
        Self {
            output,
            style: Style::Plain,
            number: 0,
            cell,
            player,
            name: None,
            file: "",
            detail: "",
        }
    }

    pub(super) fn style(&mut self, style: Style) -> &mut Self {
        self.style = style;
        self
    }

    pub(super) fn number(&mut self, number: impl Into<usize>) -> &mut Self {
        self.number = number.into();
        self
    }

    pub(super) fn cell(&mut self, cell: Cell) -> &mut Self {
        self.cell = cell;
        self
    }

    pub(super) fn player(&mut self, player: Player, name: Option<&'a Name>) -> &mut Self {
        (self.player, self.name) = (player, name);
        self
    }

    /// Also tells the output that it is about to be suggested.
    pub(super) fn point_at(&mut self, cell: Cell) -> &mut Self {
        self.output.point_at(cell);
        self.cell(cell)
    }

    pub(super) fn say(&mut self, text: &str) -> &mut Self {
        let mut rest = text;
        while let Some(start) = rest.bytes().position(|byte| byte == b'{') {
            self.quote(rest.get(..start).unwrap_or_default());
            let blank = rest.get(start + 1..).unwrap_or_default();
            self.fill(blank.bytes().next());
            let end = blank.bytes().position(|byte| byte == b'}');
            rest = end.and_then(|end| blank.get(end + 1..)).unwrap_or_default();
        }
        self.quote(rest)
    }

    /// Writes `text` as it is, braces and all.
    pub(super) fn quote(&mut self, text: &str) -> &mut Self {
        self.output.write(self.style, text);
        self
    }

    pub(super) fn show(&mut self, value: &dyn Display) -> &mut Self {
        write_styled(self.output, self.style, value);
        self
    }

    /// Enough to tell one saved game from another.
    pub(super) fn summarise(&mut self, Summary { rules, moves, .. }: Summary) -> &mut Self {
        self.number(rules.size().get()).say("{number} by {number}, ");
        self.number(rules.players().get()).say("{number} players, ");
        self.show(&Bare(moves)).quote(if moves == 1 { " move" } else { " moves" })
    }

    fn fill(&mut self, initial: Option<u8>) -> &mut Self {
        match (initial, self.name) {
            (Some(b'n'), _) => self.show(&Bare(self.number)),
            (Some(b'c'), _) => self.show(&Bare(self.cell)),
            (Some(b'f'), _) => self.show(&Escaped(self.file)),
            (Some(b'd'), _) => self.show(&Escaped(self.detail)),
            (Some(b'h'), Some(name)) => self.quote(name.as_str()).say(" ({player})"),
            _ => self.show(&Bare(self.player)),
        }
    }
}
