//! A board or a window on it: an empty line, the picture, any note, and an empty line.

use super::{LineWriter, Progress};
use crate::board::Storage;
use crate::cell::Cell;
use crate::dialogue::event::BoardView;
use crate::dialogue::options::ViewWidth;
use crate::dialogue::reply::WhichBoard;
use crate::draw::{Output, Picture, Style};
use crate::game::Game;

/// What a shell needs to draw the board in its own way.
pub(super) fn view<S: Storage>(
    game: &Game<S>,
    which: WhichBoard,
    window: Option<ViewWidth>,
) -> BoardView {
    let (moves, focus) = moves_and_centre(game, which);
    let after_moves = matches!(which, WhichBoard::After(_)).then_some(moves);
    BoardView { after_moves, focus, window: window.map(ViewWidth::size) }
}

pub(super) fn picture<S: Storage>(
    game: &Game<S>,
    which: WhichBoard,
    window: Option<ViewWidth>,
) -> Picture {
    let ((moves, centre), size) = (moves_and_centre(game, which), game.rules().size());
    let default =
        if let WhichBoard::Around(_) = which { ViewWidth::default() } else { ViewWidth::new(size) };
    let around = |centre| window.unwrap_or(default).around(centre, size);
    let mut picture = Picture::new(game, around(centre.row), around(centre.column));
    picture.go_back_to(game, moves);
    picture
}

/// How many moves are shown, and the cell that a window is centred on.
fn moves_and_centre<S: Storage>(game: &Game<S>, which: WhichBoard) -> (usize, Cell) {
    let moves = if let WhichBoard::After(moves) = which { moves } else { game.move_count() };
    match (which, moves.checked_sub(1)) {
        (WhichBoard::Around(centre), _) => (moves, centre),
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
) -> Progress {
    if let Some(line) = picture_line(picture, line) {
        let span = piece as u16;
        picture.write_span::<STYLED>(game, line, span, output);
        return if span + 1 < picture.spans() {
            Progress::PartOfLine
        } else {
            Progress::StoppableLine
        };
    }
    let (Cell { row: top, column: left }, size) = (picture.top_left, game.rules().size().get());
    let Cell { row: bottom, column: right } = picture.bottom_right;
    let is_note = line + 1 == last_line(picture) && bottom - top + 1 < size;
    if is_note {
        let writer = &mut LineWriter::new(output);
        writer
            .style(Style::Note)
            .number(top)
            .write("Rows {number}-")
            .number(bottom)
            .write("{number} and ");
        writer.number(left).write("columns {number}-").number(right).write("{number} of ");
        writer.number(size).write("{number}. Type \"view all\" for the whole board.");
    }
    if line == 0 || is_note { Progress::Line } else { Progress::LastLine }
}

/// The empty line that ends the board, past the place of any note.
pub(super) fn last_line(picture: &Picture) -> usize {
    usize::from(picture.lines()) + 2
}
