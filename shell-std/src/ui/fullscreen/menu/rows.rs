//! The words of each page: its title, and its rows.

use super::form::Occupant;
use super::settings::{FormKind, Preset};
use super::state::{MenuState, Page, Stepper, TextField, Unfinished};
use crate::history::{describe_players, describe_rules};

pub struct Row {
    pub label: String,
    pub value: Option<Value>,
    /// What Enter does. With `None`, it moves to the next row.
    pub button: Option<Button>,
    /// Shown while the row is selected.
    pub hint: String,
}

#[derive(Clone, Copy)]
pub enum Value {
    Stepper(Stepper),
    Text(TextField),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Button {
    Open(Page),
    Continue,
    Play(Preset),
    Start(FormKind),
    Practice,
    Join,
    OpenFile,
    Export,
    Delete,
    Back,
    Quit,
}

fn button(label: &str, button: Button, hint: &str) -> Row {
    Row { label: label.into(), value: None, button: Some(button), hint: hint.into() }
}

fn stepper(label: &str, stepper: Stepper, hint: &str) -> Row {
    Row {
        label: label.into(),
        value: Some(Value::Stepper(stepper)),
        button: None,
        hint: hint.into(),
    }
}

fn text(label: &str, field: TextField, hint: &str) -> Row {
    Row { label: label.into(), value: Some(Value::Text(field)), button: None, hint: hint.into() }
}

impl Row {
    fn on_enter(self, button: Button) -> Self {
        Self { button: Some(button), ..self }
    }
}

pub fn title(state: &MenuState) -> String {
    let number = state.games.selected_game().map_or(0, |game| game.number);
    match state.page {
        Page::Home => "tictactoe".into(),
        Page::Form(FormKind::Custom) => "Custom game".into(),
        Page::Form(FormKind::TwoPlayers) => "Two at this keyboard".into(),
        Page::Form(FormKind::Hosted) => "Host a game".into(),
        Page::Friends => "Play with friends".into(),
        Page::Join => "Join a game".into(),
        Page::Games => "My games".into(),
        Page::Progress => "My progress".into(),
        Page::OpenFile => "Open a file".into(),
        Page::Settings => "Settings".into(),
        Page::Export => format!("Export game {number}"),
        Page::Delete => format!("Delete game {number}?"),
    }
}

/// The list of games and the page of progress have none.
pub fn rows(state: &MenuState) -> Vec<Row> {
    let game = state.games.selected_game().map(ToString::to_string).unwrap_or_default();
    match state.page {
        Page::Home => home(state),
        Page::Form(kind) => form(state, kind),
        Page::Friends => friends(),
        Page::Join => join(),
        Page::OpenFile => {
            let hint = "Type the name of a save or a record, or moves such as h8i9g7, or a link.";
            vec![
                text("File", TextField::File, hint).on_enter(Button::OpenFile),
                button("Open", Button::OpenFile, hint),
            ]
        }
        Page::Settings => vec![
            stepper(
                "Name cells",
                Stepper::Letters,
                "Clubs write h8: a column's letter, and the row from the bottom.",
            ),
            stepper(
                "Number the marks",
                Stepper::Numbers,
                "With yes, each mark shows its move's number.",
            ),
        ],
        Page::Export => {
            let hint =
                "A .psq or .sgf record is for other programs, and a .txt code is for pasting.";
            vec![
                text("File", TextField::File, hint).on_enter(Button::Export),
                button("Export", Button::Export, hint),
            ]
        }
        Page::Delete => {
            vec![button("Keep it", Button::Back, &game), button("Delete it", Button::Delete, &game)]
        }
        Page::Games | Page::Progress => Vec::new(),
    }
}

fn home(state: &MenuState) -> Vec<Row> {
    let preset = |label, preset, game: &str| {
        let hint = if state.settings.level(preset).is_auto() {
            format!("{game} against a computer that adapts to you. Right sets a level.")
        } else {
            format!("{game} against the computer. Left and Right change its level.")
        };
        stepper(label, Stepper::Level(preset), &hint).on_enter(Button::Play(preset))
    };
    let unfinished = state.unfinished.as_ref().map(|(unfinished, table)| {
        let kind = match unfinished {
            Unfinished::InPlay => "Back to the network game",
            Unfinished::Stored(game) if game.is_hosted() => "Host it again",
            Unfinished::Stored(_) => "Your unfinished game",
        };
        let (rules, players) = (describe_rules(table.game().rules()), describe_players(table));
        button("Continue", Button::Continue, &format!("{kind}: {rules}; {players}."))
    });
    let rows = [
        preset("Tic-tac-toe", Preset::TicTacToe, "3 by 3"),
        preset("Five in a row", Preset::FiveInARow, "15 by 15"),
        button(
            "Custom game",
            Button::Open(Page::Form(FormKind::Custom)),
            "Any board up to 999 by 999, for up to 26 players.",
        ),
        button(
            "Play with friends",
            Button::Open(Page::Friends),
            "At this keyboard, or over a network.",
        ),
        stepper(
            "Practice",
            Stepper::Practice,
            "Puzzles: your own mistakes from reviewed games, and then new ones.",
        )
        .on_enter(Button::Practice),
        button(
            "My games",
            Button::Open(Page::Games),
            "Look through your games, and see your progress.",
        ),
        button(
            "Open a file",
            Button::Open(Page::OpenFile),
            "Open a save or a record. A game code or a record can just be pasted, too.",
        ),
        button("Settings", Button::Open(Page::Settings), "Cells as in h8, and move numbers."),
        button("Quit", Button::Quit, "Your games are kept."),
    ];
    unfinished.into_iter().chain(rows).collect()
}

fn friends() -> Vec<Row> {
    let open = |kind| Button::Open(Page::Form(kind));
    let mut rows =
        vec![button("Two at this keyboard", open(FormKind::TwoPlayers), "Take turns here.")];
    if cfg!(feature = "network") {
        let hint =
            "You get an invitation to send. Your friends must be able to reach this computer.";
        rows.push(button("Host a game", open(FormKind::Hosted), hint));
        rows.push(button(
            "Join a game",
            Button::Open(Page::Join),
            "Paste the invitation that the host sent you.",
        ));
    }
    rows
}

fn join() -> Vec<Row> {
    let hint = "Paste the line that the host sent you.";
    vec![
        text("Invitation", TextField::Invitation, hint).on_enter(Button::Join),
        text("Your name", TextField::OwnName, "The others will see it. You may leave it empty."),
        stepper("Only watch", Stepper::Watch, "A watcher takes no seat."),
        text(
            "Seats",
            TextField::Seats,
            "Symbols such as OA. Leave it empty for the next free seat.",
        ),
        text(
            "Address",
            TextField::Address,
            "HOST:PORT of a tunnel or a forwarded port. Usually empty.",
        ),
        button("Join", Button::Join, hint),
    ]
}

fn form(state: &MenuState, kind: FormKind) -> Vec<Row> {
    let form = state.settings.form(kind);
    let number_hint = |what: &str| format!("{what}. Use Left and Right, or type a number.");
    let mut rows = vec![
        button("Start", Button::Start(kind), "Start the game, or first change the rows below."),
        stepper("Board", Stepper::Size(kind), &number_hint("From 1 to 999 cells a side")),
        stepper(
            "In a row to win",
            Stepper::Win(kind),
            &number_hint("How many marks in a line win"),
        ),
        stepper("Exactly that many", Stepper::Exact(kind), "With yes, a longer line does not win."),
        stepper("Players", Stepper::Players(kind), &number_hint("From 2 to 26")),
    ];
    for (player, seat) in form.players() {
        let hint =
            "Left and Right choose who plays it. Auto adapts to you; level 1 is the easiest.";
        rows.push(stepper(&format!("{player} is"), Stepper::Seat(kind, player), hint));
        if seat.occupant == Occupant::Person {
            let is_own = form.own_seat() == Some(player);
            let field = if is_own { TextField::OwnName } else { TextField::Name(kind, player) };
            rows.push(text(&format!("{player}'s name"), field, "Type a name, or leave it empty."));
        }
    }
    let hint = "Minutes each, and seconds more with each move, as in 5+3. Empty is no clock.";
    rows.push(text("Clock", TextField::Clock(kind), hint));
    let hint = "Renju forbids X some moves. In swap2, one places three marks and one picks a side.";
    rows.push(stepper("Club rules", Stepper::ClubRules(kind), hint));
    if kind == FormKind::Hosted {
        let hint = "ADDRESS:PORT. Leave it empty for any free port of every interface.";
        rows.push(text("Listen on", TextField::Listen, hint));
    }
    if form.seats.iter().any(|seat| matches!(seat.occupant, Occupant::Computer(_))) {
        rows.push(text(
            "Seed",
            TextField::Seed,
            "A number makes the computer repeat its play. Usually empty.",
        ));
    }
    rows
}
