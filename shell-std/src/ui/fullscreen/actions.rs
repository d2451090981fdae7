//! What each key and mouse button means.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;
use tictactoe_core::Player;
use tictactoe_core::table::Choice;

const WHEEL_CELLS: i32 = 2;

/// What the full screen adds to the help. With the commands, it fills a terminal of 24 lines.
pub const HELP: &[&str] = &[
    "Keys: a click, or the arrows and Enter, places a mark. Esc leads to the menu.",
    "  F2 hint   F3 undo   F4 redo   F5 rematch   F6 swap   F7 review",
    "  F8 resign   F9 tie   Ctrl-G chart   Ctrl-N, or a click on a seat, names it",
    "  [ and ] look back, where F2 says why. Ctrl-T tries moves on a copy.",
    "  Tab changes the format. The wheel, Page Up, Page Down, Home and End scroll.",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    /// A character from the keyboard. On an empty line it may stand for a shortcut.
    Key(char),
    Pasted(char),
    PasteTooLong,
    Erase,
    ClearLine,
    Escape,
    Enter,
    /// Submits the typed line. Unlike Enter, it never places a mark.
    EndLine,
    Delete,
    Click(Position),
    /// The mouse has moved here.
    Hover(Position),
    Move(Movement),
    Shortcut(Shortcut),
    Repaint,
    EndInput,
    Interrupt,
    Suspend,
    /// The terminal can no longer be read.
    TerminalGone,
}

/// What one key, or a click off the board, does in place of a typed command.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shortcut {
    Help,
    Hint,
    /// Asks `why` about the position shown.
    Why,
    Undo,
    Redo,
    Rematch,
    Swap,
    /// Reviews the game or, while a review is shown, goes to its next mistake.
    Review,
    Chart,
    Resign,
    Tie,
    /// Asks for the name of the player to move. If a name is being typed, it goes to the next player.
    NameNext,
    Name(Player),
    /// Shows the position after this many moves.
    Show(usize),
    /// Chooses the save at this index of the list.
    Pick(usize),
    StepBack,
    StepForward,
    ShowFirst,
    ShowLatest,
    /// Starts a trial line from the position shown.
    Try,
    /// Starts a trial line before the mistake at this index.
    Retry(usize),
    SwitchFormat,
    /// Starts a rematch at the level that is offered.
    NextLevel,
    Menu,
    /// Agrees to the open request of a network game.
    Agree,
    Decline,
    /// Shows all that has been said in a network game.
    Talk,
    /// Makes this choice in the opening swap2.
    Choose(Choice),
    /// Exports a game from the list of games.
    Export,
}

impl Shortcut {
    /// The shortcut for a key on an empty line. No move or command starts with one of these keys.
    pub const fn for_key(key: char) -> Option<Self> {
        Some(match key {
            '[' | '<' => Self::StepBack,
            ']' | '>' => Self::StepForward,
            '{' => Self::ShowFirst,
            '}' => Self::ShowLatest,
            '+' => Self::NextLevel,
            '\t' => Self::SwitchFormat,
            _ => return None,
        })
    }
}

/// A movement of the cursor or the view. Each has a distance down, then a distance to the right.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Movement {
    Cursor(i32, i32),
    Scroll(i32, i32),
    Pages(i32, i32),
}

pub fn action_for(event: Event) -> Option<Action> {
    match event {
        Event::Key(key) if key.kind != KeyEventKind::Release => for_key(key),
        Event::Mouse(mouse) => for_mouse(mouse),
        Event::Resize(..) => Some(Action::Repaint),
        _ => None,
    }
}

fn for_key(key: KeyEvent) -> Option<Action> {
    // Windows reports AltGr as Ctrl with Alt, and that types a character.
    let is_control =
        key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT);
    Some(match key.code {
        KeyCode::Char(letter) if is_control => match letter {
            'c' => Action::Interrupt,
            'd' => Action::EndInput,
            'e' => Action::Shortcut(Shortcut::Export),
            'g' => Action::Shortcut(Shortcut::Chart),
            'h' => Action::Erase,
            'j' => Action::EndLine,
            'l' => Action::Repaint,
            'n' => Action::Shortcut(Shortcut::NameNext),
            'r' => Action::Shortcut(Shortcut::Talk),
            't' => Action::Shortcut(Shortcut::Try),
            'u' => Action::ClearLine,
            'x' => Action::Shortcut(Shortcut::Decline),
            'y' => Action::Shortcut(Shortcut::Agree),
            'z' => Action::Suspend,
            _ => return None,
        },
        KeyCode::Char(character) => Action::Key(character),
        KeyCode::Tab => Action::Key('\t'),
        KeyCode::F(1) => Action::Shortcut(Shortcut::Help),
        KeyCode::F(2) => Action::Shortcut(Shortcut::Hint),
        KeyCode::F(3) => Action::Shortcut(Shortcut::Undo),
        KeyCode::F(4) => Action::Shortcut(Shortcut::Redo),
        KeyCode::F(5) => Action::Shortcut(Shortcut::Rematch),
        KeyCode::F(6) => Action::Shortcut(Shortcut::Swap),
        KeyCode::F(7) => Action::Shortcut(Shortcut::Review),
        KeyCode::F(8) => Action::Shortcut(Shortcut::Resign),
        KeyCode::F(9) => Action::Shortcut(Shortcut::Tie),
        KeyCode::Backspace => Action::Erase,
        KeyCode::Delete => Action::Delete,
        KeyCode::BackTab => Action::Move(Movement::Cursor(-1, 0)),
        KeyCode::Esc => Action::Escape,
        KeyCode::Enter => Action::Enter,
        KeyCode::Up => Action::Move(Movement::Cursor(-1, 0)),
        KeyCode::Down => Action::Move(Movement::Cursor(1, 0)),
        KeyCode::Left => Action::Move(Movement::Cursor(0, -1)),
        KeyCode::Right => Action::Move(Movement::Cursor(0, 1)),
        KeyCode::PageUp => Action::Move(Movement::Pages(-1, 0)),
        KeyCode::PageDown => Action::Move(Movement::Pages(1, 0)),
        KeyCode::Home => Action::Move(Movement::Pages(0, -1)),
        KeyCode::End => Action::Move(Movement::Pages(0, 1)),
        _ => return None,
    })
}

fn for_mouse(mouse: MouseEvent) -> Option<Action> {
    let (down, right) = match mouse.kind {
        MouseEventKind::Down(MouseButton::Left) => {
            return Some(Action::Click(Position::new(mouse.column, mouse.row)));
        }
        MouseEventKind::Moved => {
            return Some(Action::Hover(Position::new(mouse.column, mouse.row)));
        }
        MouseEventKind::ScrollUp => (-WHEEL_CELLS, 0),
        MouseEventKind::ScrollDown => (WHEEL_CELLS, 0),
        MouseEventKind::ScrollLeft => (0, -WHEEL_CELLS),
        MouseEventKind::ScrollRight => (0, WHEEL_CELLS),
        _ => return None,
    };
    Some(Action::Move(if mouse.modifiers.is_empty() {
        Movement::Scroll(down, right)
    } else {
        Movement::Scroll(right, down)
    }))
}
