use embedded_io::ErrorKind;
use tictactoe_core::Sparse;
use tictactoe_core::dialogue::{Ending, Options};
use tictactoe_serial::{Console, Shell};

use super::PHRASES;
use crate::port::{Event, MockPort};
use crate::shell::MemorySaves;

const CTRL_C: u8 = 0x03;
/// The port fails after this many bytes, so that huge boards do not slow the fuzzer down.
const MAX_OUTPUT: usize = 30_000;

/// Output has CR LF line ends and no escape sequence, whatever arrives; and how the input is
/// split between reads makes no difference, apart from when a Ctrl-C is seen.
pub fn serial(bytes: &[u8]) {
    let mut whole: Vec<Event> = Vec::new();
    for &byte in bytes {
        let typed = match PHRASES.get(usize::from(byte.wrapping_sub(0x90))) {
            Some(phrase) => format!("{phrase}\r").into_bytes(),
            None => vec![byte],
        };
        match (byte, whole.last_mut()) {
            (0x8F, _) => whole.push(Event::Error(ErrorKind::Other)),
            (_, Some(Event::Bytes(earlier))) => earlier.extend(typed),
            _ => whole.push(Event::Bytes(typed)),
        }
    }
    let one_by_one = whole.iter().flat_map(|event| match event {
        Event::Bytes(bytes) => {
            bytes.iter().flat_map(|&byte| [Event::typed([byte]), Event::PAUSE]).collect()
        }
        other => vec![other.clone()],
    });
    let (slowly, at_once) = (output_for(one_by_one.collect()), output_for(whole));
    if let (Some(slowly), Some(at_once), false) = (slowly, at_once, bytes.contains(&CTRL_C)) {
        assert_eq!(String::from_utf8_lossy(&slowly), String::from_utf8_lossy(&at_once));
    }
}

/// `None` if the port failed first.
fn output_for(script: Vec<Event>) -> Option<Vec<u8>> {
    let mut port = MockPort::new(script);
    port.breaks_after = MAX_OUTPUT;
    let mut console = Console::new(&mut port).with_saves(MemorySaves::default());
    let mut shell = Shell::<Sparse<12>>::new();
    while shell.run(&mut console, &Options::default()).ok()? != Ending::InputEnded {}

    let text = String::from_utf8_lossy(&port.output).replace("\r\n", "").replace("\x08 \x08", "");
    assert!(!text.contains(|character: char| character.is_ascii_control()), "{text:?}");
    Some(port.output)
}
