//! The pictures in the manual are real screens. `REDRAW=1 cargo test screenshot` draws them again.
//! With `GALLERY=FOLDER`, every screen is also drawn there, in two sizes and three styles.

use std::path::Path;
use std::{env, fs};

use vt100::{Cell, Color, Screen};

use crate::coach::LOST_BY_O;
use crate::pty::{CTRL_E, DELETE, DOWN, ESCAPE, F1, F2, F7, Pty, UP};
use crate::sandbox::Sandbox;

const CELL_WIDTH: u16 = 9;
const CELL_HEIGHT: u16 = 18;
const UNICODE: (&str, &str) = ("LC_ALL", "C.UTF-8");
/// The colours of the background, the text and dim text.
type Colors = [&'static str; 3];
const DARK: Colors = ["#15171c", "#dde1e8", "#737a87"];
const LIGHT: Colors = ["#ffffff", "#1c1e22", "#8a8f98"];

const FIVE_IN_A_ROW: &str =
    "8 8\r7 9\r7 7\r9 9\r8 9\r8 10\r6 8\r9 11\r10 12\r9 10\r9 8\r7 8\r8 6\r8 7\r5 9\r4 10\r9 5\r";

fn color(cell: &Cell, [_, text, dim]: Colors) -> String {
    match cell.fgcolor() {
        Color::Idx(index @ 16..232) => {
            let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
            let [red, green, blue] = [36, 6, 1].map(|unit| level((index - 16) / unit % 6));
            format!("#{red:02x}{green:02x}{blue:02x}")
        }
        Color::Idx(1) => "#e0443e".into(),
        _ if cell.dim() => dim.into(),
        _ => text.into(),
    }
}

/// Blocks and lines are drawn as rectangles, since a font would leave gaps between them. Each is a
/// left, top, width and height within the cell.
fn rectangles(symbol: &str) -> &'static [[u16; 4]] {
    const ACROSS: [u16; 4] = [0, CELL_HEIGHT / 2, CELL_WIDTH, 1];
    const DOWN: [u16; 4] = [CELL_WIDTH / 2, 0, 1, CELL_HEIGHT];
    match symbol {
        "█" => &[[0, 0, CELL_WIDTH, CELL_HEIGHT]],
        "▀" => &[[0, 0, CELL_WIDTH, CELL_HEIGHT / 2]],
        "▄" => &[[0, CELL_HEIGHT / 2, CELL_WIDTH, CELL_HEIGHT / 2]],
        "─" => &[ACROSS],
        "│" => &[DOWN],
        "┼" => &[ACROSS, DOWN],
        _ => &[],
    }
}

fn svg(screen: &Screen, colors: Colors) -> String {
    let (rows, columns) = screen.size();
    let (rows, columns) = (rows.get(), columns.get());
    let (width, height) = ((columns + 2) * CELL_WIDTH, (rows + 1) * CELL_HEIGHT);
    // The outlines of the backgrounds and then of the shapes, each by its colour.
    let mut paths = std::collections::BTreeMap::<(bool, String), String>::new();
    let mut texts = String::new();
    for row in 0..rows {
        let top = row * CELL_HEIGHT + CELL_HEIGHT / 2;
        let mut letters = Vec::new();
        for column in 0..columns {
            let (left, cell) = ((column + 1) * CELL_WIDTH, screen.cell(row, column).unwrap());
            let mut add = |is_shape, fill: &str, [x, y, width, height]: [u16; 4]| {
                let outline = format!("M{} {}h{width}v{height}h-{width}z", left + x, top + y);
                *paths.entry((is_shape, fill.into())).or_default() += &outline;
            };
            let mut fill = color(cell, colors);
            if cell.inverse() {
                add(false, &fill, [0, 0, CELL_WIDTH, CELL_HEIGHT]);
                fill = colors[0].into();
            }
            if cell.underline() {
                add(true, &fill, [0, CELL_HEIGHT - 2, CELL_WIDTH, 1]);
            }
            let shapes = rectangles(cell.contents());
            shapes.iter().for_each(|&shape| add(true, &fill, shape));
            if shapes.is_empty() && !cell.contents().trim().is_empty() {
                letters.push((left, cell.contents(), (fill, cell.bold())));
            }
        }
        for run in letters.chunk_by(|one, next| one.0 + CELL_WIDTH == next.0 && one.2 == next.2) {
            let (left, _, (fill, is_bold)) = &run[0];
            let text = String::from_iter(run.iter().map(|letter| letter.1));
            let text = text.replace('&', "&amp;").replace('<', "&lt;");
            let (base, length) = (top + CELL_HEIGHT - 4, run.len() as u16 * CELL_WIDTH);
            let weight = if *is_bold { " font-weight='bold'" } else { "" };
            texts += &format!(
                "<text x='{left}' y='{base}' textLength='{length}' fill='{fill}'{weight}>{text}</text>\n"
            );
        }
    }
    let paths =
        paths.iter().map(|((_, fill), outline)| format!("<path fill='{fill}' d='{outline}'/>\n"));
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' font-family='monospace' font-size='15'>\n\
         <rect width='100%' height='100%' rx='6' fill='{}'/>\n{}{texts}</svg>\n",
        colors[0],
        String::from_iter(paths)
    )
}

#[track_caller]
fn assert_is_drawn(pty: &mut Pty, name: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(name);
    let drawn = svg(pty.screen(), DARK);
    if env::var_os("REDRAW").is_some() {
        fs::write(&path, &drawn).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == drawn, "{}", pty.screen().contents());
}

#[test]
fn the_manual_shows_the_home_screen_two_games_and_a_review() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::start(&sandbox, "menu --seed 3", &[UNICODE]);
    pty.wait_for("click anything\n");
    assert_is_drawn(&mut pty, "home.svg");
    pty.send("\r");
    pty.wait_for("Player X's turn");
    pty.send("2 2\r1 1\r");
    pty.wait_for_all(&["O plays 2 1.", "F1 help"]);
    pty.wait_until_still();
    assert_is_drawn(&mut pty, "tic-tac-toe.svg");

    let mut pty = Pty::start(
        &sandbox,
        "--fullscreen --players 2 --size 15 --win 5 --names Mia,Tom",
        &[UNICODE],
    );
    pty.wait_for("Mia's turn");
    pty.send(FIVE_IN_A_ROW);
    pty.wait_for_all(&["is the winner!", "F5 rematch"]);
    pty.wait_until_still();
    assert_is_drawn(&mut pty, "five-in-a-row.svg");

    let mut pty = Pty::start(&sandbox, &format!("--fullscreen {LOST_BY_O}"), &[UNICODE]);
    pty.send(F7);
    pty.wait_for("next mistake");
    pty.click_on("Move 6 (O 1 1):");
    pty.send(F2);
    pty.wait_for("In the game");
    pty.wait_until_still();
    assert_is_drawn(&mut pty, "review.svg");
}

/// Each step is a name, the keys that lead to a screen, and a text on it.
const TOUR: &[(&str, &[&str], &str)] = &[
    ("home", &[], "Quit"),
    ("small-board", &["\r", "2 2\r1 1\r"], "O plays 2 1."),
    ("won", &["3 3\r"], "is the winner!"),
    ("help", &[F1], "Keys:"),
    ("five", &[ESCAPE, ESCAPE, DOWN, "\r", "8 8\r1 1\r"], "X plays 1 1."),
    ("continue", &[ESCAPE], "Continue"),
    ("custom", &[DOWN, DOWN, DOWN, "\r"], "Custom game"),
    ("crowd", &[DOWN, DOWN, DOWN, DOWN, "3", "\r"], "A is"),
    ("crowd-board", &["\x1b[H", "\r", "2 2\r"], "A plays"),
    ("friends", &[ESCAPE, DOWN, DOWN, DOWN, DOWN, "\r"], "Two at this keyboard"),
    ("host", &[DOWN, "\r"], "Listen on"),
    ("join", &[ESCAPE, DOWN, "\r"], "Invitation"),
    ("puzzle", &[ESCAPE, ESCAPE, DOWN, "\r", F7], "Try "),
    ("games", &[ESCAPE, UP, UP, UP, UP, "\r"], "you won"),
    ("progress", &["\t"], "highest level beaten 1"),
    ("export", &[ESCAPE, CTRL_E], "Export game 1"),
    ("delete", &[ESCAPE, DELETE], "Delete game 1?"),
];

#[test]
fn every_screen_can_be_reached_in_two_sizes_and_without_unicode_or_colour() {
    let styles: [(_, _, &[_]); 3] = [
        ("dark", DARK, &[UNICODE]),
        ("light", LIGHT, &[UNICODE]),
        ("plain", DARK, &[("NO_COLOR", "1")]),
    ];
    for (style, colors, environment) in styles {
        for (columns, rows) in [(80, 24), (140, 45)] {
            let sandbox = Sandbox::new();
            let mut pty = Pty::start(&sandbox, "menu --seed 3", environment);
            pty.wait_for("Quit");
            pty.resize(columns, rows);
            for (name, keys, text) in TOUR {
                keys.iter().for_each(|key| pty.press(key));
                pty.wait_for(text);
                pty.wait_until_still();
                if style == "plain" {
                    let screen = pty.screen();
                    let mut cells = (0..rows * columns)
                        .map(|at| screen.cell(at / columns, at % columns).unwrap());
                    assert!(
                        cells
                            .all(|cell| cell.contents().is_ascii()
                                && cell.fgcolor() == Color::Default),
                        "{name}"
                    );
                }
                if let Some(folder) = env::var_os("GALLERY") {
                    let path = Path::new(&folder).join(format!("{style}-{columns}-{name}.svg"));
                    fs::write(path, svg(pty.screen(), colors)).unwrap();
                }
            }
        }
    }
}
