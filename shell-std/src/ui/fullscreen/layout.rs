//! Where everything goes: one block in the middle of the screen, of the board with its panel,
//! then messages, status, question, input line and legend.

use ratatui::layout::{Rect, Size};
use tictactoe_core::{BoardSize, Dense, Game};

use super::format::Format;
use super::page::{MESSAGE_LINES, Page};
use super::panel;
use super::viewport::Viewport;

pub const SMALLEST: Size = Size::new(30, 12);
/// The dialogue's lines are made for this width.
const TEXT_WIDTH: u16 = 80;
/// The least of a board that is worth showing beside the seats.
const CROWDED_WIDTH: u16 = 46;
/// Three rows. Messages that leave less than this take the board's place.
const MIN_BOARD_LINES: u16 = 6;
/// Between the board and the panel.
const GAP: u16 = 3;

#[derive(Clone, Copy)]
pub struct Layout {
    /// There is none while a game is set up, or while messages need the room.
    pub stage: Option<Stage>,
    pub messages: Rect,
    pub status: Rect,
    pub question: Rect,
    pub input: Rect,
    pub legend: Rect,
}

#[derive(Clone, Copy)]
pub struct Stage {
    pub board: Rect,
    pub panel: Option<Rect>,
    /// Whether the whole board would fit, if it were compact.
    pub fits_compactly: bool,
}

impl Layout {
    /// Also fits `viewport` and scrolls `page` to suit. There is none on too small a screen.
    pub fn new(
        screen: Size,
        game: Option<&Game<Dense>>,
        page: &mut Page,
        viewport: &mut Viewport,
    ) -> Option<Self> {
        if screen.width < SMALLEST.width || screen.height < SMALLEST.height {
            return None;
        }
        let width = screen.width.min(TEXT_WIDTH);
        let left = (screen.width - width) / 2;
        // A long line, such as a path, may run on to the screen's edge.
        let message_width = screen.width - left;
        let question_lines = page.question.as_ref().map_or(1, |line| line.wrapped(width).len());
        let question_lines = question_lines.min(usize::from(screen.height / 3)) as u16;
        let above_question = screen.height - question_lines - 2;

        let scroll = std::mem::take(&mut page.scroll);
        let all_lines =
            page.wrapped_messages(message_width).take(above_question.into()).count() as u16;
        let beside_board = above_question.saturating_sub(1 + MIN_BOARD_LINES).max(MESSAGE_LINES);
        let (mut stage, stage_lines, message_lines, status_lines);
        if let Some(game) = game.filter(|_| all_lines <= beside_board) {
            (message_lines, status_lines) = (all_lines.max(MESSAGE_LINES), 1);
            let room = Size::new(screen.width, above_question - message_lines - status_lines);
            let placed = Stage::new(room, game, page.window, viewport);
            let lines = placed.panel.unwrap_or(placed.board).height;
            // An empty line under the board, if one is to spare.
            (stage, stage_lines) =
                (Some(placed), room.height.min(lines.max(placed.board.bottom() + 1)));
            if let Some(cell) = page.focus.take() {
                viewport.follow(cell);
            }
        } else {
            (stage, stage_lines, message_lines, status_lines) = (None, 0, all_lines, 0);
            page.scroll = scroll.min(page.last_scroll(message_width, message_lines));
        }

        // A longer message pushes the input line down, and moves the board only if it must.
        let fixed_lines = stage_lines + status_lines;
        let centred = above_question.saturating_sub(fixed_lines + MESSAGE_LINES) / 2;
        let top = match stage {
            Some(_) => centred.min(above_question - fixed_lines - message_lines),
            None => (centred + MESSAGE_LINES).saturating_sub(message_lines),
        };
        if let Some(Stage { board, panel, .. }) = &mut stage {
            board.y += top;
            panel.iter_mut().for_each(|panel| panel.y += top);
        }
        let mut y = top + stage_lines;
        let [messages, status, question, input, legend] =
            [message_lines, status_lines, question_lines, 1, 1].map(|height| {
                y += height;
                Rect::new(left, y - height, width, height)
            });
        let messages = Rect { width: message_width, ..messages };
        Some(Self { stage, messages, status, question, input, legend })
    }
}

impl Stage {
    /// At the top of `room`. The board is in the middle, unless that leaves the panel no place.
    fn new(
        room: Size,
        game: &Game<Dense>,
        window: Option<BoardSize>,
        viewport: &mut Viewport,
    ) -> Self {
        let size = game.rules().size();
        let wanted = window.map_or(size, |window| window.min(size)).get();
        let wanted_width = viewport.format.room_for(Size::new(wanted, wanted), size).width;
        let left_of_panel = room.width.saturating_sub(GAP + panel::WIDTH);
        // A board that must scroll in any case can spare some columns of a wide screen.
        // Among many players, so can a narrow one.
        let least_width = if game.rules().players().get() > 2 { CROWDED_WIDTH } else { TEXT_WIDTH };
        let has_panel = room.height >= panel::MIN_HEIGHT
            && (wanted_width <= left_of_panel
                || wanted_width > room.width && left_of_panel >= least_width);

        let width = if has_panel { left_of_panel } else { room.width };
        let board = viewport.fit(size, window, Size::new(width, room.height));
        let x = ((room.width - board.width) / 2).min(width - board.width);
        let panel_height = if has_panel { panel::height(game).min(room.height) } else { 0 };
        let height = board.height.max(panel_height);
        Self {
            board: Rect::new(x, (height - board.height) / 2, board.width, board.height),
            panel: has_panel.then(|| Rect::new(x + board.width + GAP, 0, panel::WIDTH, height)),
            fits_compactly: wanted == size.get() && Format::Compact.fits(size, room),
        }
    }
}
