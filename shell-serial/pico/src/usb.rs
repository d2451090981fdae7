//! A USB serial port (CDC ACM) as a reader and a writer, which wait for a terminal to attach.

use embassy_executor::Spawner;
use embassy_futures::select::{Either, select};
use embassy_rp::peripherals::USB;
use embassy_rp::usb::InterruptHandler;
use embassy_rp::{Peri, bind_interrupts};
use embassy_time::Timer;
use embassy_usb::class::cdc_acm::{CdcAcmClass, ControlChanged, Receiver, Sender, State};
use embassy_usb::{Builder, Config};
use embedded_io_async::{ErrorKind, ErrorType, Read, Write};
use static_cell::{ConstStaticCell, StaticCell};

type Driver = embassy_rp::usb::Driver<'static, USB>;

const PACKET_BYTES: usize = 64;
const CTRL_U: u8 = 0x15;

bind_interrupts!(struct Interrupts {
    USBCTRL_IRQ => InterruptHandler<USB>;
});

/// With an `id` of its own, a board keeps its port's name whichever socket it is plugged into.
pub fn start(usb: Peri<'static, USB>, id: [u8; 8], spawner: Spawner) -> (Reader, Writer) {
    static SERIAL_NUMBER: StaticCell<[u8; 16]> = StaticCell::new();
    static BUFFERS: ConstStaticCell<[[u8; 128]; 3]> = ConstStaticCell::new([[0; 128]; 3]);
    static STATE: StaticCell<State<'static>> = StaticCell::new();

    // The IDs that pid.codes keeps for testing. A product needs its own.
    let mut config = Config::new(0x1209, 0x0001);
    config.product = Some("Tic-tac-toe");
    let digit =
        |index: usize| b"0123456789ABCDEF"[usize::from(id[index / 2] >> (4 - index % 2 * 4) & 15)];
    config.serial_number = str::from_utf8(SERIAL_NUMBER.init(core::array::from_fn(digit))).ok();
    let [configuration, capabilities, control] = BUFFERS.take();
    let driver = Driver::new(usb, Interrupts);
    let mut builder = Builder::new(driver, config, configuration, capabilities, &mut [], control);
    let class = CdcAcmClass::new(&mut builder, STATE.init(State::new()), PACKET_BYTES as u16);
    spawner.spawn(serve(builder).expect("it is spawned once"));

    let (sender, receiver, control) = class.split_with_control();
    (Reader { receiver, control }, Writer { sender, needs_short_packet: false })
}

/// `build` connects to the host, which then expects quick answers. So it is called in this task,
/// which first runs after the shell has read the journal.
#[embassy_executor::task]
async fn serve(builder: Builder<'static, Driver>) {
    builder.build().run().await
}

/// embassy-usb has a reader too, but that does not notice a terminal that leaves.
pub struct Reader {
    receiver: Receiver<'static, Driver>,
    control: ControlChanged<'static>,
}

impl ErrorType for Reader {
    type Error = ErrorKind;
}

impl Read for Reader {
    /// `buffer` must hold a packet, as that of `listen` does.
    async fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        loop {
            // embassy-rp reads an endpoint without looking whether the host has enabled it.
            self.receiver.wait_connection().await;
            match select(self.receiver.read_packet(buffer), self.control.control_changed()).await {
                Either::First(Ok(0)) => {}
                Either::First(read) => return read.map_err(|_| ErrorKind::Other),
                Either::Second(()) if self.control.dtr() => {}
                // The terminal has left. A `1` that it left behind must not turn `2 3` into `12 3`.
                Either::Second(()) => {
                    buffer[0] = CTRL_U;
                    return Ok(1);
                }
            }
        }
    }
}

pub struct Writer {
    sender: Sender<'static, Driver>,
    /// The host holds a full packet back until a shorter one follows.
    needs_short_packet: bool,
}

impl Writer {
    async fn send(&mut self, packet: &[u8]) -> Result<(), ErrorKind> {
        while !self.sender.dtr() {
            while !self.sender.dtr() {
                Timer::after_millis(20).await;
            }
            // A host echoes what it gets until the terminal program has set the port up.
            Timer::after_millis(100).await;
        }
        self.sender.write_packet(packet).await.map_err(|_| ErrorKind::NotConnected)?;
        self.needs_short_packet = packet.len() == PACKET_BYTES;
        Ok(())
    }
}

impl ErrorType for Writer {
    type Error = ErrorKind;
}

impl Write for Writer {
    async fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        let packet = &bytes[..bytes.len().min(PACKET_BYTES)];
        self.send(packet).await.map(|()| packet.len())
    }

    async fn flush(&mut self) -> Result<(), ErrorKind> {
        if self.needs_short_packet { self.send(&[]).await } else { Ok(()) }
    }
}
