//! The LEDs and the buttons. The LEDs are wired as 3 rows by 9 columns, and only one row can be
//! lit at a time, so a picture shows only while the rows are being scanned.

mod presses;

pub use presses::Press;

use core::ops::{Index, IndexMut};

use nrf51_pac::{GPIO, TIMER0};
use tictactoe_core::Cell;

use presses::{Presses, Reading};

/// An LED lights when its row's pin is high and its column's is low.
const ROW_PINS: [u8; 3] = [13, 14, 15];
const ALL_ROWS: u32 = 0b111 << 13;
const ALL_COLUMNS: u32 = 0b1_1111_1111 << 4;
/// The pins of each LED's row and column, as the LEDs lie on the board.
const WIRING: [[(u8, u8); 5]; 5] = [
    [(13, 4), (14, 7), (13, 5), (14, 8), (13, 6)],
    [(15, 7), (15, 8), (15, 9), (15, 10), (15, 11)],
    [(14, 5), (13, 12), (14, 6), (15, 12), (14, 4)],
    [(13, 11), (13, 10), (13, 9), (13, 8), (13, 7)],
    [(15, 6), (14, 10), (15, 4), (14, 9), (15, 5)],
];
/// Low when pressed.
const BUTTON_A_PIN: usize = 17;
const BUTTON_B_PIN: usize = 26;

const MICROSECONDS_PER_ROW: u32 = 400;
/// A dim LED is lit in only one of these. A frame lasts about 10 ms, too short to flicker.
const SCANS_PER_FRAME: u32 = 8;
const FRAMES_PER_BLINK: u32 = 48;
const FRAMES_PER_PAUSE: u32 = 32;

pub struct Panel {
    pins: GPIO,
    timer: TIMER0,
}

impl Panel {
    pub fn new(pins: GPIO, timer: TIMER0) -> Self {
        for button in [BUTTON_A_PIN, BUTTON_B_PIN] {
            pins.pin_cnf[button].write(|pin| pin.dir().input().input().connect().pull().pullup());
        }
        // SAFETY: these pins lead only to the LEDs. The timer counts at 16 MHz over 2 to the 4th.
        unsafe {
            pins.dirset.write(|outputs| outputs.bits(ALL_ROWS | ALL_COLUMNS));
            timer.prescaler.write(|power| power.bits(4));
            timer.cc[0].write(|count| count.bits(MICROSECONDS_PER_ROW));
        }
        timer.shorts.write(|then| then.compare0_clear().enabled().compare0_stop().enabled());
        Self { pins, timer }
    }

    /// Shows `picture` for a third of a second, during which the buttons are not read.
    pub fn show_briefly(&mut self, picture: &Picture) {
        for _ in 0..FRAMES_PER_PAUSE {
            self.show_frame(picture, false);
        }
    }

    pub fn show_until_press(&mut self, picture: &Picture) -> Press {
        let mut presses = Presses::default();
        loop {
            for frame in 0..FRAMES_PER_BLINK {
                self.show_frame(picture, frame >= FRAMES_PER_BLINK / 2);
                if let Some(press) = presses.take(self.read_buttons()) {
                    return press;
                }
            }
        }
    }

    fn read_buttons(&self) -> Reading {
        let low_pins = !self.pins.in_.read().bits();
        Reading { a: low_pins & 1 << BUTTON_A_PIN != 0, b: low_pins & 1 << BUTTON_B_PIN != 0 }
    }

    fn show_frame(&mut self, picture: &Picture, is_mid_blink: bool) {
        let rows = ROW_PINS.map(|pin| Row::of(picture, pin, is_mid_blink));
        for scan in 0..SCANS_PER_FRAME {
            for row in &rows {
                self.flash_row(row.pin, if scan == 0 { row.bright | row.dim } else { row.bright });
            }
        }
    }

    /// Turns the row off again, so that it does not stay lit while the computer thinks.
    fn flash_row(&mut self, row_pin: u8, lit_columns: u32) {
        self.drive(1 << row_pin | ALL_COLUMNS & !lit_columns);
        self.timer.events_compare[0].reset();
        // SAFETY: 1 triggers a task.
        self.timer.tasks_start.write(|task| unsafe { task.bits(1) });
        while self.timer.events_compare[0].read().bits() == 0 {}
        self.drive(ALL_COLUMNS);
    }

    /// Sets `high_pins` high, and the LEDs' other pins low.
    fn drive(&mut self, high_pins: u32) {
        let others = self.pins.out.read().bits() & !(ALL_ROWS | ALL_COLUMNS);
        // SAFETY: any pin can be high or low.
        self.pins.out.write(|levels| unsafe { levels.bits(others | high_pins) });
    }
}

/// One wired row of a picture, with a bit for each column's pin.
struct Row {
    pin: u8,
    bright: u32,
    dim: u32,
}

impl Row {
    fn of(picture: &Picture, pin: u8, is_mid_blink: bool) -> Self {
        let (mut bright, mut dim) = (0, 0);
        for (row, wires) in (0..).zip(&WIRING) {
            for (column, &(row_pin, column_pin)) in (0..).zip(wires) {
                let led = picture[Cell::new(row, column)];
                if row_pin != pin || led.blinks && is_mid_blink {
                    continue;
                }
                match led.brightness {
                    Brightness::Off => {}
                    Brightness::Dim => dim |= 1 << column_pin,
                    Brightness::Bright => bright |= 1 << column_pin,
                }
            }
        }
        Self { pin, bright, dim }
    }
}

#[derive(Clone, Copy, Default)]
pub enum Brightness {
    #[default]
    Off,
    Dim,
    Bright,
}

#[derive(Clone, Copy, Default)]
pub struct Led {
    pub brightness: Brightness,
    pub blinks: bool,
}

/// What the 5 by 5 LEDs are to show. Rows and columns count from 0, at the top left.
#[derive(Default)]
pub struct Picture([[Led; 5]; 5]);

impl Index<Cell> for Picture {
    type Output = Led;

    fn index(&self, cell: Cell) -> &Led {
        &self.0[usize::from(cell.row)][usize::from(cell.column)]
    }
}

impl IndexMut<Cell> for Picture {
    fn index_mut(&mut self, cell: Cell) -> &mut Led {
        &mut self.0[usize::from(cell.row)][usize::from(cell.column)]
    }
}
