//! The serial firmware in QEMU, with its line on pipes.

use std::fs;

use object::{Object, ObjectSymbol};
use serde_json::json;

use crate::firmware::machine::Machine;
use crate::firmware::pipes::Pipes;
use crate::remote::Remote;

pub const FIRMWARE: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../shell-serial/microbit/target/thumbv6m-none-eabi/release/tictactoe-microbit"
);
const RAM_START: u64 = 0x2000_0000;
const RAM_BYTES: u64 = 16 * 1024;
const SAVES_START: u64 = 0x3_0000;
/// What QEMU fills the stack with at each reset.
const PAINT: u8 = 0xCC;

pub struct Device {
    pub remote: Remote<Pipes>,
    pub machine: Machine,
}

/// How much RAM the statics take. The rest is stack.
fn static_bytes() -> u64 {
    let image = fs::read(FIRMWARE).expect("the firmware was built by: bash .ci/firmware");
    let elf = object::read::elf::ElfFile32::<object::LittleEndian>::parse(&*image).unwrap();
    elf.symbol_by_name("_stack_end").unwrap().address() - RAM_START
}

impl Device {
    /// Returns once the first question has been read.
    pub fn boot() -> Self {
        Self::boot_with_saves(&[])
    }

    /// QEMU puts `image` back at each reset.
    pub fn boot_with_saves(image: &[u8]) -> Self {
        let statics = static_bytes();
        let paint = vec![PAINT; (RAM_BYTES - statics) as usize];
        let mut machine = Machine::new(
            FIRMWARE,
            "-icount shift=0 -serial chardev:line -chardev stdio,id=line,signal=off",
            &[(RAM_START + statics, &paint), (SAVES_START, image)],
        );
        machine.start();
        let mut device = Self { remote: Remote(machine.pipes()), machine };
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
        let stack = self.machine.memory(RAM_START + static_bytes()..RAM_START + RAM_BYTES);
        let untouched = stack.iter().take_while(|&&byte| byte == PAINT).count();
        (stack.len() - untouched, untouched)
    }
}
