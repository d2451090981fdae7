//! Writes templates such as `{holder} is the winner!`. They cost a firmware far less flash than a
//! `format_args!` for each line would.

use core::fmt::Display;

use crate::cell::Cell;
use crate::dialogue::text::Escaped;
use crate::draw::{Output, Style, write_styled};
use crate::padding::Unpadded;
use crate::player::Player;
use crate::save::Summary;

/// An output, and the value of each placeholder: `{number}`, `{cell}`, `{player}`, `{file}`,
/// `{detail}` and `{holder}`. The last is a player with any name, as in `Mia (X)`. Only the first
/// letter of a placeholder is read.
pub(super) struct LineWriter<'a> {
    output: &'a mut dyn Output,
    style: Style,
    number: usize,
    cell: Cell,
    player: Player,
    name: Option<&'a str>,
    /// These two come from outside, and are escaped.
    pub(super) file: &'a str,
    pub(super) detail: &'a str,
}

impl<'a> LineWriter<'a> {
    pub(super) fn new(output: &'a mut dyn Output) -> Self {
        Self {
            output,
            style: Style::Plain,
            number: 0,
            cell: Cell::new(0, 0),
            player: Player::X,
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

    pub(super) fn player(&mut self, player: Player, name: Option<&'a str>) -> &mut Self {
        (self.player, self.name) = (player, name);
        self
    }

    /// Writes `template`, with its placeholders filled in.
    pub(super) fn write(&mut self, template: &str) -> &mut Self {
        let mut rest = template;
        while let Some(start) = rest.bytes().position(|byte| byte == b'{') {
            self.literal(rest.get(..start).unwrap_or_default());
            let placeholder = rest.get(start + 1..).unwrap_or_default();
            self.fill(placeholder.bytes().next());
            let end = placeholder.bytes().position(|byte| byte == b'}');
            rest = end.and_then(|end| placeholder.get(end + 1..)).unwrap_or_default();
        }
        self.literal(rest)
    }

    /// Writes `text` as it is, even if it has braces.
    #[inline(never)] // That takes less flash.
    pub(super) fn literal(&mut self, text: &str) -> &mut Self {
        self.output.write(self.style, text);
        self
    }

    pub(super) fn display(&mut self, value: &dyn Display) -> &mut Self {
        write_styled(self.output, self.style, value);
        self
    }

    /// Writes enough to tell one saved game from another.
    pub(super) fn summary(&mut self, Summary { rules, moves, .. }: Summary) -> &mut Self {
        self.number(rules.size().get()).write("{number} by {number}, ");
        self.number(rules.players().get()).write("{number} players, ");
        self.display(&Unpadded(moves)).literal(if moves == 1 { " move" } else { " moves" })
    }

    fn fill(&mut self, initial: Option<u8>) -> &mut Self {
        match (initial, self.name) {
            (Some(b'n'), _) => self.display(&Unpadded(self.number)),
            (Some(b'c'), _) => self.display(&Unpadded(self.cell)),
            (Some(b'f'), _) => self.display(&Escaped(self.file)),
            (Some(b'd'), _) => self.display(&Escaped(self.detail)),
            (Some(b'h'), Some(name)) => self.literal(name).write(" ({player})"),
            _ => self.display(&Unpadded(self.player)),
        }
    }
}
