//! QEMU with any board and firmware, and its machine protocol on a socket.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::ops::Range;
use std::os::unix::net::UnixStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use super::pipes::Pipes;
use crate::sandbox::{PATIENCE, Sandbox, eventually};

pub struct Machine {
    control: BufReader<UnixStream>,
    process: Child,
    sandbox: Sandbox,
}

impl Machine {
    /// It is paused until [`start`](Self::start). Each of `images` is put at its address at
    /// every reset.
    pub fn new(firmware: &str, arguments: &str, images: &[(u64, &[u8])]) -> Self {
        let sandbox = Sandbox::new();
        let mut command = sandbox.launcher("qemu-system-arm");
        let common = "-display none -monitor none -S -qmp unix:control,server=on,wait=off";
        command.args(common.split(' ')).args(arguments.split_whitespace());
        for (address, image) in images.iter().filter(|(_, image)| !image.is_empty()) {
            let file = format!("image-{address}");
            sandbox.write(&file, image);
            command.arg("-device").arg(format!("loader,file={file},addr={address},force-raw=on"));
        }
        command.args(["-kernel", firmware]).stderr(Stdio::inherit());
        let process = command.spawn().expect("QEMU is installed");
        let control = connect(&sandbox, "control");
        let mut machine = Self { control: BufReader::new(control), process, sandbox };
        machine.execute("qmp_capabilities", json!({}));
        machine
    }

    /// QEMU's standard input and output.
    pub fn pipes(&mut self) -> Pipes {
        Pipes::of(&mut self.process)
    }

    /// A socket that the arguments told QEMU to listen on.
    pub fn socket(&self, name: &str) -> UnixStream {
        connect(&self.sandbox, name)
    }

    pub fn start(&mut self) {
        self.execute("cont", json!({}));
    }

    pub fn reset(&mut self) {
        self.execute("system_reset", json!({}));
    }

    pub fn memory(&mut self, range: Range<u64>) -> Vec<u8> {
        let size = range.end - range.start;
        self.execute("memsave", json!({ "val": range.start, "size": size, "filename": "memory" }));
        fs::read(self.sandbox.path("memory")).unwrap()
    }

    pub fn execute(&mut self, command: &str, arguments: Value) -> Value {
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

impl Drop for Machine {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

fn connect(sandbox: &Sandbox, name: &str) -> UnixStream {
    let socket =
        eventually(|| UnixStream::connect(sandbox.path(name)).map_err(|error| error.to_string()));
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    socket
}
