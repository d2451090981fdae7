//! A board or a window on it: an empty line, the picture, any note, and an empty line.

use super::{Pen, Wrote};
use crate::board::Storage;
use crate::cell::Cell;
use crate::dialogue::reply::Shot;
use crate::dialogue::view::ViewWidth;
use crate::draw::{Output, Picture, Style};
use crate::game::Game;

/// Returns whether `output` shows the board in its own way.
pub(super) fn offer<S: Storage>(
    game: &Game<S>,
    shot: Shot,
    window: Option<ViewWidth>,
    output: &mut dyn Output,
) -> bool {
    let ((moves, centre), window) = (aim(game, shot), window.map(ViewWidth::size));
    match shot {
        Shot::After(_) => output.show_own_earlier_board(moves, centre, window),
        _ => output.show_own_board(centre, window),
    }
}

pub(super) fn picture<S: Storage>(
    game: &Game<S>,
    shot: Shot,
    window: Option<ViewWidth>,
) -> Picture {
    let ((moves, centre), size) = (aim(game, shot), game.rules().size());
    let unset =
        if let Shot::Around(_) = shot { ViewWidth::default() } else { ViewWidth::new(size) };
    let around = |centre| window.unwrap_or(unset).around(centre, size);
    let mut picture = Picture::new(game, around(centre.row), around(centre.column));
    picture.go_back_to(game, moves);
    picture
}

/// How many moves are shown, and the cell that a window is centred on.
fn aim<S: Storage>(game: &Game<S>, shot: Shot) -> (usize, Cell) {
    let moves = if let Shot::After(moves) = shot { moves } else { game.move_count() };
    match (shot, moves.checked_sub(1)) {
        (Shot::Around(centre), _) => (moves, centre),
        (_, Some(last)) => (moves, game.recorded(last)),
        (_, None) => (moves, game.rules().size().centre()),
    }
}

/// The line of the picture that is on `line`, if one is.
pub(super) fn picture_line(picture: &Picture, line: usize) -> Option<u16> {
    (line as u16).checked_sub(1).filter(|&line| line < picture.lines())
}

pub(super) fn write<const STYLED: bool>(
    game: &Game<impl Storage>,
    picture: &Picture,
    line: usize,
    piece: usize,
    output: &mut dyn Output,
) -> Wrote {
    if let Some(line) = picture_line(picture, line) {
        let span = piece as u16;
        picture.write_span::<STYLED>(game, line, span, output);
        return if span + 1 < picture.spans() { Wrote::PartOfLine } else { Wrote::StoppableLine };
    }
    let (Cell { row: top, column: left }, size) = (picture.top_left, game.rules().size().get());
    let Cell { row: bottom, column: right } = picture.bottom_right;
    let is_note = line + 1 == last_line(picture) && bottom - top + 1 < size;
    if is_note {
        let pen = &mut Pen::new(output);
        pen.style(Style::Note)
            .number(top)
            .say("Rows {number}-")
            .number(bottom)
            .say("{number} and ");
        pen.number(left).say("columns {number}-").number(right).say("{number} of ");
        pen.number(size).say("{number}. Type \"view all\" for the whole board.");
    }
    if line == 0 || is_note { Wrote::Line } else { Wrote::LastLine }
}

/// The empty line that ends the board, past the place of any note.
pub(super) fn last_line(picture: &Picture) -> usize {
    usize::from(picture.lines()) + 2
}
