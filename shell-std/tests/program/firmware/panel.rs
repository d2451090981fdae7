//! Reads the micro:bit's LEDs and presses its buttons, through QEMU's qtest protocol.
//!
//! QEMU reports every change of a pin. Time is counted in flashes of a row of LEDs, so the speed
//! of the host does not matter.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;
use std::sync::mpsc::{self, Receiver, Sender};
use std::{array, thread};

use super::machine::Machine;
use crate::sandbox::{PATIENCE, eventually};

/// The pin of each button.
#[derive(Clone, Copy)]
pub enum Button {
    A = 17,
    B = 26,
}

const FIRST_ROW_PIN: usize = 13;
const FIRST_COLUMN_PIN: usize = 4;
/// The LED on each column's pin, for each row's pin. `a` to `e` are the top ones, and so on.
const LEDS: [&[u8]; 3] = [b"acetsrqpl", b"okmbdxv", b"wyufghijn"];

/// A frame lasts about 10 ms, and gives each LED one brightness.
const FLASHES_PER_FRAME: usize = 24;
/// Enough to see a blink: about half a second.
const FRAMES_PER_BLINK: usize = 48;
/// A quick press: about 50 ms.
const FRAMES_PER_PRESS: usize = 5;

/// Five rows of five: `X` is bright, `o` dim and `.` dark. `*` blinks brightly, and `+` dimly.
pub type Picture = [String; 5];

enum Report {
    /// A command has been carried out.
    Done,
    /// A row was lit, with these LEDs.
    Flash([bool; 25]),
}

pub struct Panel {
    pub machine: Machine,
    commands: UnixStream,
    reports: Receiver<Report>,
}

impl Panel {
    pub fn boot(firmware: &str, images: &[(u64, &[u8])]) -> Self {
        // Slow instructions, so that the firmware's waits take few of them.
        let arguments = "-M microbit -accel tcg -icount shift=10 -serial none \
            -qtest unix:pins,server=on,wait=off -qtest-log none";
        let machine = Machine::new(firmware, arguments, images);
        let commands = machine.socket("pins");
        let (pins, (sender, reports)) = (commands.try_clone().unwrap(), mpsc::channel());
        // QEMU answers nothing else until its reports are read.
        thread::spawn(move || watch(pins, &sender));
        let mut panel = Self { machine, commands, reports };
        panel.command("irq_intercept_out /machine/nrf51");
        panel.machine.start();
        panel
    }

    /// Puts `buttons` down one after the other, and lets them go in the same way.
    pub fn press(&mut self, buttons: &[Button]) {
        for level in [0, 1] {
            for &button in buttons {
                let pin = button as u8;
                self.command(&format!("set_irq_in /machine/nrf51 unnamed-gpio-in {pin} {level}"));
                for _ in 0..FRAMES_PER_PRESS {
                    self.frame();
                }
            }
        }
    }

    /// The picture, once it has stopped changing.
    pub fn picture(&mut self) -> Picture {
        let mut earlier = self.read_picture();
        eventually(|| {
            let later = self.read_picture();
            if std::mem::replace(&mut earlier, later.clone()) == later {
                Ok(later)
            } else {
                Err(format!("the picture keeps changing: {later:#?}"))
            }
        })
    }

    fn read_picture(&mut self) -> Picture {
        let frames: Vec<_> = (0..FRAMES_PER_BLINK).map(|_| self.frame()).collect();
        let symbol = |led: usize| {
            let flashes = frames.iter().map(|frame| frame[led]);
            // A row is lit 8 times in a frame.
            match (flashes.clone().min().unwrap(), flashes.max().unwrap()) {
                (0, 0) => '.',
                (1, 1) => 'o',
                (8, 8) => 'X',
                (0, 1) => '+',
                (0, 8) => '*',
                _ => '?',
            }
        };
        array::from_fn(|row| (0..5).map(|column| symbol(5 * row + column)).collect())
    }

    /// How many times each LED was lit.
    fn frame(&mut self) -> [u8; 25] {
        let mut counts = [0; 25];
        for _ in 0..FLASHES_PER_FRAME {
            let Report::Flash(lit) = self.report() else { panic!("an answer to no command") };
            counts = array::from_fn(|led| counts[led] + u8::from(lit[led]));
        }
        counts
    }

    /// Skips the flashes that came before it took effect.
    fn command(&mut self, command: &str) {
        self.commands.write_all(format!("{command}\n").as_bytes()).unwrap();
        while !matches!(self.report(), Report::Done) {}
    }

    fn report(&mut self) -> Report {
        self.reports.recv_timeout(PATIENCE).expect("the LEDs are being scanned")
    }
}

fn watch(pins: UnixStream, reports: &Sender<Report>) {
    let mut is_high = [false; 32];
    for line in BufReader::new(pins).lines().map_while(Result::ok) {
        if line.starts_with("OK") {
            _ = reports.send(Report::Done);
        } else if let Some(pin) = line.strip_prefix("IRQ lower ") {
            is_high[pin.parse::<usize>().unwrap()] = false;
        } else if let Some(pin) = line.strip_prefix("IRQ raise ") {
            let pin: usize = pin.parse().unwrap();
            is_high[pin] = true;
            // Pins that change together are reported in order, so the columns are already set.
            if (FIRST_ROW_PIN..FIRST_ROW_PIN + LEDS.len()).contains(&pin) {
                _ = reports.send(Report::Flash(lit_leds(&is_high)));
            }
        } else {
            panic!("QEMU says: {line}");
        }
    }
}

fn lit_leds(is_high: &[bool; 32]) -> [bool; 25] {
    let mut lit = [false; 25];
    for (leds, row_pin) in LEDS.iter().zip(FIRST_ROW_PIN..) {
        for (led, column_pin) in leds.iter().zip(FIRST_COLUMN_PIN..) {
            lit[usize::from(led - b'a')] = is_high[row_pin] && !is_high[column_pin];
        }
    }
    lit
}
