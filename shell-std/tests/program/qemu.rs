//! The real firmware in QEMU, with its serial line on pipes and its machine protocol on a socket.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;
use std::process::{Child, Stdio};

use object::{Object, ObjectSymbol};
use serde_json::{Value, json};

use crate::firmware::pipes::Pipes;
use crate::remote::Remote;
use crate::sandbox::{PATIENCE, Sandbox, eventually};

const FIRMWARE: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../shell-serial/microbit/target/thumbv6m-none-eabi/release/tictactoe-microbit"
);
const RAM_START: u64 = 0x2000_0000;
const RAM_BYTES: u64 = 16 * 1024;
const SAVES_LOADER: &str = "-device loader,file=saves,addr=0x30000,force-raw=on";
/// What QEMU fills the stack with at each reset.
const PAINT: u8 = 0xCC;

pub struct Device {
    pub remote: Remote<Pipes>,
    control: BufReader<UnixStream>,
    process: Child,
    sandbox: Sandbox,
}

/// The rest of the RAM is stack.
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
        let sandbox = Sandbox::new();
        sandbox.write("paint", vec![PAINT; (RAM_BYTES - statics) as usize]);
        sandbox.write("saves", image);
        let saves = if image.is_empty() { "" } else { SAVES_LOADER };
        let arguments = format!(
            "-M microbit -display none -monitor none -icount shift=0 -S -serial chardev:line \
            -chardev stdio,id=line,signal=off -qmp unix:control,server=on,wait=off \
            -device loader,file=paint,addr={},force-raw=on {saves} -kernel",
            RAM_START + statics
        );
        let mut command = sandbox.launcher("qemu-system-arm");
        let mut process = command
            .args(arguments.split_whitespace())
            .arg(FIRMWARE)
            .stderr(Stdio::inherit())
            .spawn()
            .expect("QEMU is installed");
        let line = Pipes::of(&mut process);
        let control = eventually(|| {
            UnixStream::connect(sandbox.path("control")).map_err(|error| error.to_string())
        });
        control.set_read_timeout(Some(PATIENCE)).unwrap();
        let mut device =
            Self { remote: Remote(line), control: BufReader::new(control), process, sandbox };
        device.execute("qmp_capabilities", json!({}));
        device.execute("cont", json!({}));
        device.remote.read_question();
        device
    }

    /// Returns what is said up to the first question.
    pub fn reset(&mut self) -> String {
        self.execute("system_reset", json!({}));
        self.remote.read_question()
    }

    /// A break, which the UART reports as an error.
    pub fn garble(&mut self) {
        self.execute("chardev-send-break", json!({ "id": "line" }));
    }

    /// Says `answers`, and returns the replies and how many instructions they took.
    pub fn count_instructions(&mut self, answers: &str) -> (String, u64) {
        let count = |device: &mut Self| {
            device.execute("query-replay", json!({}))["icount"].as_u64().unwrap()
        };
        let before = count(self);
        let replies = self.remote.say(answers);
        (replies, count(self) - before)
    }

    /// How many bytes of stack have been used since the last reset, and how many never touched.
    pub fn stack_use(&mut self) -> (usize, usize) {
        let statics = static_bytes();
        self.execute(
            "memsave",
            json!({ "val": RAM_START + statics, "size": RAM_BYTES - statics, "filename": "stack" }),
        );
        let stack = fs::read(self.sandbox.path("stack")).unwrap();
        let untouched = stack.iter().take_while(|&&byte| byte == PAINT).count();
        (stack.len() - untouched, untouched)
    }

    fn execute(&mut self, command: &str, arguments: Value) -> Value {
        self.control
            .get_mut()
            .write_all(
                format!("{}\n", json!({ "execute": command, "arguments": arguments })).as_bytes(),
            )
            .unwrap();
        let mut messages = (&mut self.control)
            .lines()
            .map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
        let reply = messages
            .find(|message| message.get("return").or(message.get("error")).is_some())
            .unwrap();
        reply.get("return").unwrap_or_else(|| panic!("{reply}")).clone()
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
