//! Where everything goes: one block in the middle of the screen, of the board with its panel,
//! then messages, status, question, input line and legend.

use ratatui::layout::{Rect, Size};
use tictactoe_core::{BoardSize, Dense, Game};

use super::format::{Format, MARGIN};
use super::output::{DialogueOutput, MESSAGE_LINES};
use super::viewport::Viewport;
use super::{panel, study};

pub const MIN_SCREEN: Size = Size::new(30, 12);
/// The dialogue's lines are made for this width.
const TEXT_WIDTH: u16 = 80;
/// With more than two players, the panel is shown if it leaves the board this many columns.
const MIN_WIDTH_BESIDE_PANEL: u16 = 46;
/// Enough for three rows. Messages that would leave fewer lines replace the board.
const MIN_BOARD_LINES: u16 = 6;
/// Between the board and the panel.
const GAP: u16 = 3;

#[derive(Clone, Copy)]
pub struct Layout {
    /// At the top of the screen. It is empty unless a host has a free seat.
    pub invitation: Rect,
    /// `None` while a game is set up, or while messages need the room.
    pub board_area: Option<BoardArea>,
    pub messages: Rect,
    pub status: Rect,
    pub question: Rect,
    pub input: Rect,
    pub legend: Rect,
}

/// The board and the panel beside it.
#[derive(Clone, Copy)]
pub struct BoardArea {
    pub board: Rect,
    pub panel: Option<Rect>,
    /// Whether the panel has a review or a chart, in place of the seats and the moves.
    pub has_study: bool,
    /// Whether the whole board would fit, if it were compact.
    pub fits_compactly: bool,
}

impl Layout {
    /// Lays the screen out, and adjusts `viewport` and the scroll of `output` to match. Returns `None`
    /// if the screen is too small. `game` comes with the height that its panel would like.
    pub fn new(
        screen: Size,
        invitation_lines: u16,
        game: Option<(&Game<Dense>, u16)>,
        output: &mut DialogueOutput,
        viewport: &mut Viewport,
    ) -> Option<Self> {
        if screen.width < MIN_SCREEN.width || screen.height < MIN_SCREEN.height {
            return None;
        }
        let width = screen.width.min(TEXT_WIDTH);
        let left = (screen.width - width) / 2;
        // A long line, such as a path, may run on to the screen's edge.
        let message_width = screen.width - left;
        let question_lines = output.question.as_ref().map_or(1, |line| line.wrapped(width).len());
        let question_lines = question_lines.min(usize::from(screen.height / 3)) as u16;
        let above_question = screen.height - invitation_lines - question_lines - 2;

        let has_study = output.study.is_some()
            && screen.width >= study::MIN_SCREEN.width
            && screen.height >= study::MIN_SCREEN.height;
        if has_study {
            output.move_study_aside();
        }
        let scroll = std::mem::take(&mut output.scroll);
        let mut all_lines =
            output.wrapped_messages(message_width).take(above_question.into()).count() as u16;
        // The coach's later lines are left out, if they would hide a part of a board that is whole.
        let board_lines = game.map_or(0, |(game, _)| MARGIN.height + game.rules().size().get());
        let under_board = above_question.saturating_sub(board_lines + 1);
        if output.shapes.is_some() && under_board >= MESSAGE_LINES {
            all_lines = output.lines_within(message_width, under_board);
        }
        let beside_board = above_question.saturating_sub(1 + MIN_BOARD_LINES).max(MESSAGE_LINES);
        let (mut board_area, board_lines, message_lines, status_lines);
        if let Some((game, panel_height)) =
            game.filter(|_| all_lines <= beside_board && above_question > MESSAGE_LINES + 2)
        {
            (message_lines, status_lines) = (all_lines.max(MESSAGE_LINES), 1);
            let room = Size::new(screen.width, above_question - message_lines - status_lines);
            let placed = if has_study {
                BoardArea::with_study(room, game.rules().size(), output.window, viewport)
            } else {
                BoardArea::new(room, game, panel_height, output.window, viewport)
            };
            let lines = placed.panel.unwrap_or(placed.board).height;
            // An empty line under the board, if one is to spare.
            (board_area, board_lines) =
                (Some(placed), room.height.min(lines.max(placed.board.bottom() + 1)));
            if let Some(cell) = output.focus.take() {
                viewport.follow(cell);
            }
        } else {
            (board_area, board_lines, message_lines, status_lines) = (None, 0, all_lines, 0);
            output.scroll = scroll.min(output.max_scroll(message_width, message_lines));
        }

        // A longer message pushes the input line down, and moves the board only if it must.
        let fixed_lines = board_lines + status_lines;
        let centred = above_question.saturating_sub(fixed_lines + MESSAGE_LINES) / 2;
        let top = invitation_lines
            + match board_area {
                Some(_) => centred.min(above_question - fixed_lines - message_lines),
                None => (centred + MESSAGE_LINES).saturating_sub(message_lines),
            };
        if let Some(BoardArea { board, panel, .. }) = &mut board_area {
            board.y += top;
            panel.iter_mut().for_each(|panel| panel.y += top);
        }
        let mut y = top + board_lines;
        let [messages, status, question, input, legend] =
            [message_lines, status_lines, question_lines, 1, 1].map(|height| {
                y += height;
                Rect::new(left, y - height, width, height)
            });
        let messages = Rect { width: message_width, ..messages };
        let invitation = Rect::new(0, 0, screen.width, invitation_lines);
        Some(Self { invitation, board_area, messages, status, question, input, legend })
    }
}

impl BoardArea {
    /// Places both at the top of `room`. The board is centred, unless the panel would then not fit.
    fn new(
        room: Size,
        game: &Game<Dense>,
        panel_height: u16,
        window: Option<BoardSize>,
        viewport: &mut Viewport,
    ) -> Self {
        let size = game.rules().size();
        let wanted = window.map_or(size, |window| window.min(size)).get();
        let left_of_panel = room.width.saturating_sub(GAP + panel::WIDTH);
        // A large grid gives up some size to the panel, but never turns compact or scrolls for it.
        viewport.format =
            match viewport.best_format(wanted, size, Size { width: left_of_panel, ..room }) {
                grid @ Format::Grid(2..) => grid,
                _ => viewport.best_format(wanted, size, room),
            };
        let wanted_width = viewport.format.room_for(Size::new(wanted, wanted), size).width;
        // A board that must scroll anyway gives up some columns to the panel on a wide screen. With
        // more than two players the panel matters more, so a narrower screen will do.
        let min_width =
            if game.rules().players().get() > 2 { MIN_WIDTH_BESIDE_PANEL } else { TEXT_WIDTH };
        let has_panel = room.height >= panel::MIN_HEIGHT
            && (wanted_width <= left_of_panel
                || wanted_width > room.width && left_of_panel >= min_width);

        let width = if has_panel { left_of_panel } else { room.width };
        let board = viewport.fit(size, window, Size::new(width, room.height));
        let x = ((room.width - board.width) / 2).min(width - board.width);
        let panel_height = if has_panel { panel_height.min(room.height) } else { 0 };
        let height = board.height.max(panel_height);
        Self {
            board: Rect::new(x, (height - board.height) / 2, board.width, board.height),
            panel: has_panel.then(|| Rect::new(x + board.width + GAP, 0, panel::WIDTH, height)),
            has_study: false,
            fits_compactly: wanted == size.get() && Format::Compact.fits(wanted, size, room),
        }
    }

    /// Places both at the top of `room`, with a panel that is wide enough for a review or a chart.
    fn with_study(
        room: Size,
        size: BoardSize,
        window: Option<BoardSize>,
        viewport: &mut Viewport,
    ) -> Self {
        let wanted = window.map_or(size, |window| window.min(size)).get();
        let left_of_panel = Size { width: room.width - GAP - study::MIN_WIDTH, ..room };
        viewport.format = viewport.best_format(wanted, size, left_of_panel);
        let board = viewport.fit(size, window, left_of_panel);
        let width = (room.width - GAP - board.width).min(study::MAX_WIDTH);
        let x = (room.width - GAP - board.width - width) / 2;
        let height = board.height.max(study::HEIGHT.min(room.height));
        Self {
            board: Rect::new(x, (height - board.height) / 2, board.width, board.height),
            panel: Some(Rect::new(x + board.width + GAP, 0, width, height)),
            has_study: true,
            fits_compactly: wanted == size.get()
                && Format::Compact.fits(wanted, size, left_of_panel),
        }
    }
}
