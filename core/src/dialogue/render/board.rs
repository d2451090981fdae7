//! A board or a window on it: an empty line, the picture, any note, and an empty line.

use super::scene::{Place, Wrote};
use crate::bare::bare;
use crate::board::Storage;
use crate::cell::Cell;
use crate::dialogue::reply::{Message, Reply};
use crate::dialogue::view::ViewWidth;
use crate::draw::{Output, Picture, Style, write_styled};
use crate::game::Game;

/// Which board a reply shows.
#[derive(Clone, Copy)]
pub(super) struct Shot {
    centre: Cell,
    /// After so many moves, if not as it stands.
    earlier: Option<usize>,
    window: Option<ViewWidth>,
    is_one_look: bool,
}

impl Shot {
    pub(super) fn new<S: Storage>(
        game: &Game<S>,
        reply: &Reply,
        window: Option<ViewWidth>,
    ) -> Self {
        let earlier =
            if let Some(&Message::Earlier(moves)) = reply.message() { Some(moves) } else { None };
        let last_move = earlier.unwrap_or(game.move_count()).checked_sub(1);
        let centre = reply.centre().or(last_move.map(|index| game.recorded(index)));
        let centre = centre.unwrap_or(game.rules().size().centre());
        Self { centre, earlier, window, is_one_look: reply.centre().is_some() }
    }

    /// Returns whether `output` shows the board in its own way.
    pub(super) fn offer_to(self, output: &mut dyn Output) -> bool {
        let window = self.window.map(ViewWidth::size);
        match self.earlier {
            Some(moves) => output.show_own_earlier_board(moves, self.centre, window),
            None => output.show_own_board(self.centre, window),
        }
    }

    pub(super) fn picture<S: Storage>(self, game: &Game<S>) -> Picture {
        let size = game.rules().size();
        let unset = if self.is_one_look { ViewWidth::default() } else { ViewWidth::new(size) };
        let around = |centre| self.window.unwrap_or(unset).around(centre, size);
        let mut picture = Picture::new(game, around(self.centre.row), around(self.centre.column));
        picture.go_back_to(game, self.earlier.unwrap_or(game.move_count()));
        picture
    }
}

/// The line of the picture that `place` is on, if it is on one.
pub(super) fn picture_line(picture: &Picture, place: Place) -> Option<u16> {
    (place.line as u16).checked_sub(1).filter(|&line| line < picture.lines())
}

pub(super) fn write<const STYLED: bool>(
    game: &Game<impl Storage>,
    picture: &Picture,
    place: Place,
    output: &mut dyn Output,
) -> Wrote {
    if let Some(line) = picture_line(picture, place) {
        let span = place.piece as u16;
        picture.write_span::<STYLED>(game, line, span, output);
        return if span + 1 < picture.spans() { Wrote::PartOfLine } else { Wrote::StoppableLine };
    }
    let (Cell { row: top, column: left }, size) = (picture.top_left, game.rules().size().get());
    let Cell { row: bottom, column: right } = picture.bottom_right;
    let is_note = place.line == usize::from(picture.lines()) + 1 && bottom - top + 1 < size;
    if is_note {
        write_styled(
            output,
            Style::Note,
            bare!(
                "Rows {}-{} and columns {}-{} of {}. Type \"view all\" for the whole board.",
                top,
                bottom,
                left,
                right,
                size
            ),
        );
    }
    Wrote::line_or_last(place.line > 0 && !is_note)
}

/// The place of the empty line that ends the board.
pub(super) fn end(picture: &Picture) -> Place {
    Place { line: usize::from(picture.lines()) + 2, piece: 0 }
}
