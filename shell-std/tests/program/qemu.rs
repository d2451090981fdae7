//! A serial firmware in QEMU, with its line on pipes.

use std::fs;
use std::ops::Range;

use object::{Object, ObjectSymbol};
use serde_json::json;

use crate::firmware::machine::Machine;
use crate::firmware::pipes::Pipes;
use crate::remote::Remote;

/// A firmware, and the board that it runs on.
#[derive(Clone, Copy)]
pub struct Board {
    /// From `shell-serial`.
    firmware: &'static str,
    arguments: &'static str,
    ram_bytes: u64,
}

pub const MICROBIT: Board = Board {
    firmware: "microbit/target/thumbv6m-none-eabi/release/tictactoe-microbit",
    arguments: "-M microbit",
    ram_bytes: 16 * 1024,
};
/// Built with `opt-level = "z"`.
pub const SMALLEST_MICROBIT: Board = Board {
    firmware: "microbit/target/thumbv6m-none-eabi/smallest/tictactoe-microbit",
    ..MICROBIT
};
pub const LM3S811: Board = Board {
    firmware: "lm3s811/target/thumbv7m-none-eabi/release/tictactoe-lm3s811",
    arguments: "-M lm3s811evb -semihosting-config enable=on,target=native",
    ram_bytes: 8 * 1024,
};

const RAM_START: u64 = 0x2000_0000;
const SAVES_START: u64 = 0x3_0000;
/// What QEMU fills the stack with at each reset.
const PAINT: u8 = 0xCC;

pub struct Device {
    pub remote: Remote<Pipes>,
    pub machine: Machine,
    stack: Range<u64>,
}

impl Board {
    pub fn path(self) -> String {
        format!("{}/../shell-serial/{}", env!("CARGO_MANIFEST_DIR"), self.firmware)
    }

    /// All the RAM that the statics leave.
    fn stack(self) -> Range<u64> {
        let image = fs::read(self.path()).expect("the firmware was built by: bash .ci/size");
        let elf = object::read::elf::ElfFile32::<object::LittleEndian>::parse(&*image).unwrap();
        elf.symbol_by_name("_stack_end").unwrap().address()..RAM_START + self.ram_bytes
    }
}

impl Device {
    /// A micro:bit with no saves.
    pub fn boot() -> Self {
        Self::boot_on(MICROBIT, &[])
    }

    /// Returns once the first question has been read. QEMU puts the image of a micro:bit's `saves`
    /// back at each reset.
    pub fn boot_on(board: Board, saves: &[u8]) -> Self {
        let stack = board.stack();
        let paint = vec![PAINT; (stack.end - stack.start) as usize];
        let line = "-icount shift=0 -serial chardev:line -chardev stdio,id=line,signal=off";
        let mut machine = Machine::new(
            &board.path(),
            &format!("{} {line}", board.arguments),
            &[(stack.start, &paint), (SAVES_START, saves)],
        );
        machine.start();
        let mut device = Self { remote: Remote(machine.pipes()), machine, stack };
        device.remote.read_question();
        device
    }

    /// Returns the output up to the first question.
    pub fn reset(&mut self) -> String {
        self.machine.reset();
        self.remote.read_question()
    }

    /// Sends a break, which the UART reports as an error.
    pub fn send_break(&mut self) {
        self.machine.execute("chardev-send-break", json!({ "id": "line" }));
    }

    /// Types `answers`, and returns the replies and how many instructions they took.
    pub fn count_instructions(&mut self, answers: &str) -> (String, u64) {
        let count = |device: &mut Self| {
            device.machine.execute("query-replay", json!({}))["icount"].as_u64().unwrap()
        };
        let before = count(self);
        let replies = self.remote.say(answers);
        (replies, count(self) - before)
    }

    /// How many bytes of stack have been used since the last reset, and how many never touched.
    pub fn stack_use(&mut self) -> (usize, usize) {
        let stack = self.machine.memory(self.stack.clone());
        let untouched = stack.iter().take_while(|&&byte| byte == PAINT).count();
        (stack.len() - untouched, untouched)
    }
}
