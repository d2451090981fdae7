//! The README's screenshot is made from the real program. `REDRAW=1 cargo test screenshot` updates it.

use std::{env, fs};

use vt100::{Color, Screen};

use crate::pty::Pty;
use crate::sandbox::Sandbox;

const SCREENSHOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/screen.svg");
const CELL_WIDTH: u16 = 9;
const CELL_HEIGHT: u16 = 16;
const BACKGROUND: &str = "#15171c";

fn color(cell: &vt100::Cell) -> String {
    match cell.fgcolor() {
        Color::Idx(index @ 16..232) => {
            let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
            format!(
                "#{:02x}{:02x}{:02x}",
                level((index - 16) / 36),
                level((index - 16) / 6 % 6),
                level((index - 16) % 6)
            )
        }
        _ if cell.dim() => "#6a707c".into(),
        _ => "#dde1e8".into(),
    }
}

fn svg(screen: &Screen, columns: u16, rows: u16) -> String {
    let (width, height) = ((columns + 2) * CELL_WIDTH, (rows + 1) * CELL_HEIGHT);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' font-family='monospace' font-size='15'>\n\
         <rect width='100%' height='100%' rx='6' fill='{BACKGROUND}'/>\n"
    );
    for row in 0..rows {
        let top = row * CELL_HEIGHT + CELL_HEIGHT / 2;
        let cells = (0..columns)
            .map(|column| ((column + 1) * CELL_WIDTH, screen.cell(row, column).unwrap()));
        let cells: Vec<_> = cells.filter(|(_, cell)| !cell.contents().trim().is_empty()).collect();
        for run in cells.chunk_by(|(at, left), (next, right)| {
            at + CELL_WIDTH == *next && color(left) == color(right)
        }) {
            let (left, cell) = run[0];
            let mut fill = color(cell);
            if cell.inverse() {
                svg += &format!(
                    "<rect x='{left}' y='{top}' width='{CELL_WIDTH}' height='{CELL_HEIGHT}' fill='{fill}'/>\n"
                );
                fill = BACKGROUND.into();
            }
            let text: String = run.iter().map(|(_, cell)| cell.contents()).collect();
            let (base, length) = (top + CELL_HEIGHT - 3, run.len() as u16 * CELL_WIDTH);
            svg += &format!(
                "<text x='{left}' y='{base}' textLength='{length}' fill='{fill}'>{text}</text>\n"
            );
        }
    }
    svg + "</svg>\n"
}

#[test]
fn the_screenshot_is_up_to_date() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::asking(&sandbox, "--compact --players 2 --size 15 --win 5");
    pty.send("2 2\r9 9\r2 3\r9 10\r2 4\r9 11\r2 5\r9 12\r2 6\rswap\r");
    pty.send("8 8\r7 9\r7 7\r9 9\r8 9\r8 10\r6 8\r9 11\r10 12\r9 10\r9 8\r7 8\r8 6\r8 7\r5 9\r4 10\r9 5\r");
    pty.wait_for_all(&["X is the winner!", "F5 rematch", "F1 help\n"]);
    let shown = pty.screen().contents();
    let drawn = svg(pty.screen(), 80, 24);
    if env::var_os("REDRAW").is_some() {
        fs::write(SCREENSHOT, &drawn).unwrap();
    }
    assert!(fs::read_to_string(SCREENSHOT).unwrap() == drawn, "{shown}");
}
