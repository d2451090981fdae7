//! What each key and mouse button means.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;

pub const LEGEND: &str =
    "Click or arrows+Enter: play  Wheel, PgUp/Dn, Home/End: scroll  ?: help  Q: quit";
pub const SHORT_LEGEND: &str = "Click: play  ?: help";
pub const READING_LEGEND: &str = "Arrows, wheel: scroll  Esc: back";

const WHEEL_CELLS: i32 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Type(char),
    Erase,
    Dismiss,
    Enter,
    /// Unlike Enter, never places a mark.
    EndLine,
    Click(Position),
    Move(Motion),
    Redraw,
    EndInput,
    Interrupt,
}

/// How far down and to the right.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Motion {
    Cursor(i32, i32),
    Scroll(i32, i32),
    Pages(i32, i32),
}

pub fn actions_for(event: Event) -> Vec<Action> {
    match event {
        Event::Key(key) if key.kind != KeyEventKind::Release => for_key(key).into_iter().collect(),
        Event::Mouse(mouse) => for_mouse(mouse).into_iter().collect(),
        Event::Paste(text) => {
            let action = |character| {
                if matches!(character, '\r' | '\n') {
                    Action::EndLine
                } else {
                    Action::Type(character)
                }
            };
            text.replace("\r\n", "\n").chars().map(action).collect()
        }
        Event::Resize(..) => vec![Action::Redraw],
        _ => Vec::new(),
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
            'h' => Action::Erase,
            'j' => Action::EndLine,
            'u' => Action::Dismiss,
            _ => return None,
        },
        KeyCode::Char(character) => Action::Type(character),
        KeyCode::Tab => Action::Type(' '),
        KeyCode::Backspace => Action::Erase,
        KeyCode::Esc => Action::Dismiss,
        KeyCode::Enter => Action::Enter,
        KeyCode::Up => Action::Move(Motion::Cursor(-1, 0)),
        KeyCode::Down => Action::Move(Motion::Cursor(1, 0)),
        KeyCode::Left => Action::Move(Motion::Cursor(0, -1)),
        KeyCode::Right => Action::Move(Motion::Cursor(0, 1)),
        KeyCode::PageUp => Action::Move(Motion::Pages(-1, 0)),
        KeyCode::PageDown => Action::Move(Motion::Pages(1, 0)),
        KeyCode::Home => Action::Move(Motion::Pages(0, -1)),
        KeyCode::End => Action::Move(Motion::Pages(0, 1)),
        _ => return None,
    })
}

fn for_mouse(mouse: MouseEvent) -> Option<Action> {
    let (down, right) = match mouse.kind {
        MouseEventKind::Down(MouseButton::Left) => {
            return Some(Action::Click(Position::new(mouse.column, mouse.row)));
        }
        MouseEventKind::ScrollUp => (-WHEEL_CELLS, 0),
        MouseEventKind::ScrollDown => (WHEEL_CELLS, 0),
        MouseEventKind::ScrollLeft => (0, -WHEEL_CELLS),
        MouseEventKind::ScrollRight => (0, WHEEL_CELLS),
        _ => return None,
    };
    Some(Action::Move(if mouse.modifiers.is_empty() {
        Motion::Scroll(down, right)
    } else {
        Motion::Scroll(right, down)
    }))
}
