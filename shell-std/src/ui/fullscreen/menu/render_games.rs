//! Paints the list of games, and the page of progress.

use ratatui::layout::{Constraint, Flex, Layout, Position, Rect};
use ratatui::style::{Style, Styled, Stylize};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Row, Table, Widget};
use tictactoe_core::Player;
use unicode_truncate::UnicodeTruncateStr;

use super::render::{Frame, Target};
use super::rows::title;
use super::state::MenuState;
use crate::history::{Progress, Summary};
use crate::ui::fullscreen::actions::{Action, Shortcut};
use crate::ui::fullscreen::legend::{button, note, shortcut};
use crate::ui::fullscreen::theme::Theme;
use crate::ui::fullscreen::viewport::centred_range;

const LIST_WIDTH: u16 = 86;
const MIN_PREVIEW_WIDTH: u16 = 30;
const MAX_PREVIEW_WIDTH: u16 = 66;
/// In fewer columns than this, the list has only each game's number, players and result.
const NARROW_LIST: u16 = 66;
const PROGRESS_WIDTH: u16 = 70;
const BAR_WIDTH: usize = 24;
const FILTER_LABEL: &str = "Filter: ";

pub fn list(frame: &mut Frame, state: &MenuState) {
    let (games, screen) = (&state.games, frame.buffer.area);
    let [body, message, keys] = split(screen);
    let has_preview = screen.width >= LIST_WIDTH + MIN_PREVIEW_WIDTH + 2;
    let widths = [
        Constraint::Length(LIST_WIDTH),
        Constraint::Max(if has_preview { MAX_PREVIEW_WIDTH } else { 0 }),
    ];
    let [body, preview] = Layout::horizontal(widths)
        .spacing(2 * u16::from(has_preview))
        .flex(Flex::Center)
        .areas(body);
    if let Some(table) = games.preview().filter(|_| has_preview) {
        frame.preview(table.game(), preview);
    }

    let (matching, all) = games.counts();
    let more = if games.is_loading() { "+" } else { "" };
    let count =
        if matching == all { format!("{all}{more}") } else { format!("{matching} of {all}{more}") };
    let inner = frame.panel(&format!("{} ({count})", title(state)), body, 0);
    let [filter, area] =
        Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(inner);
    let (typed, width) =
        games.filter().unicode_truncate_start(usize::from(filter.width) - FILTER_LABEL.len() - 1);
    let placeholder = if typed.is_empty() { "type a name, a level or a result" } else { "" };
    (FILTER_LABEL.dim() + typed.bold() + placeholder.dim().italic())
        .render(filter, &mut frame.buffer);
    frame.caret = Some(Position::new(filter.x + (FILTER_LABEL.len() + width) as u16, filter.y));

    let is_narrow = area.width < NARROW_LIST;
    let shown = centred_range(games.selected, matching, usize::from(area.height) - 1);
    let rows = shown.clone().filter_map(|index| {
        let style =
            if index == games.selected { frame.theme.accent().reversed() } else { Style::new() };
        Some(Row::new(keep(cells(games.get(index)?), is_narrow)).style(style))
    });
    let digits = all.to_string().len() as u16;
    let widths = [
        Constraint::Length(digits + 1),
        Constraint::Length(14),
        Constraint::Length(18),
        Constraint::Fill(5),
        Constraint::Fill(3),
        Constraint::Length(5),
    ];
    let header =
        Row::new(keep(["#", "When", "Game", "Players", "Result", "Moves"], is_narrow)).bold();
    Table::new(rows, keep(widths, is_narrow)).header(header).render(area, &mut frame.buffer);
    frame.targets.extend(area.rows().skip(1).zip(shown.map(Target::Game)));

    let hint = match games.selected_game() {
        Some(game) if game.moves.is_none() || is_narrow => game.to_string(),
        Some(_) => "Open a game to play on, or to step through it with [ and ].".into(),
        None if all == 0 => "No games yet. Every game that you play is kept here.".into(),
        None => "No game matches.".into(),
    };
    frame.message(state.notice.as_deref(), &hint, message);
    let entries = vec![
        (matching > 0, button("Enter", "open", Action::Enter)),
        (
            true,
            button("Esc", if games.filter().is_empty() { "back" } else { "clear" }, Action::Escape),
        ),
        (true, button("Tab", "progress", Action::Key('\t'))),
        (matching > 0, shortcut("F7", "review", Shortcut::Review)),
        (matching > 0, shortcut("Ctrl-E", "export", Shortcut::Export)),
        (matching > 0, button("Del", "delete", Action::Delete)),
    ];
    frame.legend(entries, keys);
}

pub fn progress(frame: &mut Frame, state: &MenuState) {
    let [body, message, keys] = split(frame.buffer.area);
    let lines = progress_lines(&state.games.progress, frame.theme);
    let body = body
        .centered(Constraint::Max(PROGRESS_WIDTH), Constraint::Max(lines.len().max(1) as u16 + 4));
    let inner = frame.panel(&title(state), body, 1);
    let hidden = lines.len().saturating_sub(inner.height.into());
    Text::from_iter(lines.into_iter().skip(state.selected.min(hidden)))
        .render(inner, &mut frame.buffer);
    let hint = match state.games.progress.kinds[..] {
        _ if state.games.is_loading() => "Still counting...",
        [] => Progress::NONE_YET,
        _ => "These are your finished games against the computer, and your puzzles.",
    };
    frame.message(state.notice.as_deref(), hint, message);
    frame.legend(
        vec![
            (true, button("Esc", "back", Action::Escape)),
            (hidden > 0, note("Up, Down", "scroll")),
        ],
        keys,
    );
}

/// How many lines the page of progress has.
pub fn progress_line_count(state: &MenuState) -> usize {
    state
        .games
        .progress
        .kinds
        .iter()
        .map(|kind| kind.by_level().count() + kind.notes().count() + 2)
        .sum()
}

fn progress_lines(progress: &Progress, theme: Theme) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for kind in &progress.kinds {
        lines.push(kind.heading().bold().into());
        let most: usize = kind.by_level().map(|(_, counts)| counts.iter().sum()).max().unwrap_or(1);
        for (level, [wins, ties, losses]) in kind.by_level() {
            let bar =
                |symbol: &str, count: usize| symbol.repeat((count * BAR_WIDTH).div_ceil(most));
            lines.push(Line::from_iter([
                format!("  {level:<8}  won {wins:<3} tied {ties:<3} lost {losses:<3} ").into(),
                bar(theme.pick("█", "#"), wins).set_style(theme.accent()),
                bar(theme.pick("▒", "="), ties).dim(),
                bar(theme.pick("░", "-"), losses).set_style(theme.player(Player::X)),
            ]));
        }
        lines.extend(kind.notes().map(|note| format!("  {note}").into()));
        lines.push(Line::default());
    }
    lines.pop();
    lines
}

/// The areas for the page itself, a message and the keys.
fn split(screen: Rect) -> [Rect; 3] {
    Layout::vertical([Constraint::Fill(1), Constraint::Length(2), Constraint::Length(1)])
        .areas(screen)
}

fn cells(game: &Summary) -> [String; 6] {
    let Summary { number, when, rules, players, result, moves, .. } = game;
    let moves = moves.map_or(String::new(), |moves| format!("{moves:>5}"));
    [number.to_string(), when.clone(), rules.clone(), players.clone(), result.clone(), moves]
}

/// The columns that there is room for.
fn keep<T>(columns: [T; 6], is_narrow: bool) -> impl Iterator<Item = T> {
    let is_essential = [true, false, false, true, true, false];
    columns
        .into_iter()
        .zip(is_essential)
        .filter(move |&(_, is_essential)| is_essential || !is_narrow)
        .map(|(column, _)| column)
}
