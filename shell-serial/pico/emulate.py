"""Runs the firmware in rp2040py, with its USB serial port on standard input and output.

On a terminal, Ctrl-] leaves. With --control, each line on that socket is a command, which gets
one line back:

    restart         cuts the power, and keeps only the flash
    attach, detach  raises or drops DTR, as a terminal program does
    empty           sends a USB packet of no bytes
    settle          waits until the firmware sleeps
    status          the cycles run, the bytes sent, the LED's changes, and the most ms between two
"""

import argparse
import contextlib
import os
import random
import select
import socket
import sys
import termios
import tty

from elftools.elf.elffile import ELFFile
from rp2040py.device.bootrom import BOOTROM_B1
from rp2040py.peripherals.peripheral import UnimplementedPeripheral
from rp2040py.simulator import Simulator
from rp2040py.usb.cdc import USBCDC
from rp2040py.utils.logging import ConsoleLogger, LogLevel

FLASH_START = 0x1000_0000
FLASH_BYTES = 2 * 1024 * 1024
LED_PIN = 25
RING_OSCILLATOR = 0x40060
LEAVE = b"\x1d"


class RingOscillator(UnimplementedPeripheral):
    """rp2040py's has its random bit stuck at 1."""

    RANDOM_BIT = 0x1C

    def read_uint32(self, offset):
        return random.getrandbits(1) if offset == self.RANDOM_BIT else super().read_uint32(offset)


def answer_unique_id(ssi):
    """rp2040py lacks the mode in which one command brings a run of bytes, as the flash's ID does."""
    CONTROL, COUNT, DATA, RUN_MODE = 0x00, 0x04, 0x60, 0x300
    write = ssi.write_uint32

    def write_uint32(offset, value):
        if offset == DATA and value & 0xFF == 0x4B and ssi.read_uint32(CONTROL) & RUN_MODE == RUN_MODE:
            ssi._rx_queue.extend(range(ssi.read_uint32(COUNT) + 1))
        else:
            write(offset, value)

    ssi.write_uint32 = write_uint32


class Pico:
    """A Pico from power-up on, with a host at the other end of its cable."""

    def __init__(self, flash):
        self.simulator = Simulator()
        self.chip = chip = self.simulator.rp2040
        chip.logger = ConsoleLogger(LogLevel.ERROR)
        chip.load_bootrom(BOOTROM_B1)
        chip.flash[: len(flash)] = flash
        chip.peripherals[RING_OSCILLATOR] = RingOscillator(chip, "ROSC")
        answer_unique_id(chip.ssi)
        chip.gpio[LED_PIN].add_listener(lambda *_: self.blinks.append(self.simulator.clock.nanos))
        self.blinks = []

        self.typed = bytearray()
        self.shown = bytearray()
        self.bytes_sent = 0
        self.waiting_read = None
        self.host = USBCDC(chip.usb_ctrl)
        self.host.on_serial_data = self.show
        self.read_control = chip.usb_ctrl.on_endpoint_read
        chip.usb_ctrl.on_endpoint_read = self.hold_read

        chip.core.pc = FLASH_START
        self.simulator.stopped = False

    def show(self, packet):
        self.shown += packet
        self.bytes_sent += len(packet)

    def hold_read(self, endpoint, size):
        """rp2040py hands a buffer back before its data is there, and Embassy would read zeros."""
        if endpoint == 0:
            self.read_control(endpoint, size)
        else:
            self.set_available(endpoint, True)
            self.waiting_read = endpoint, size

    def set_available(self, endpoint, is_available):
        memory, control = self.chip.usb_dpram, 0x85 + 8 * endpoint
        memory[control] = memory[control] & ~4 | 4 * is_available

    def send_packet(self):
        (endpoint, size), self.waiting_read = self.waiting_read, None
        packet, self.typed[:size] = self.typed[:size], b""
        self.chip.usb_ctrl.endpoint_read_done(endpoint, packet, delay=0)
        self.simulator.clock.tick(1)
        self.set_available(endpoint, False)

    def run(self):
        """Runs for a few milliseconds of the host's time, and returns whether it was idle."""
        if self.typed and self.waiting_read:
            self.send_packet()
        before = self.chip.core.cycles, self.simulator.clock.nanos
        self.simulator._execute_batch()
        if self.simulator.stopped:
            sys.exit(f"the firmware stopped at {self.chip.core.pc:#x}")
        nanos_run = (self.chip.core.cycles - before[0]) * 8
        return nanos_run * 100 < self.simulator.clock.nanos - before[1] and not self.typed

    def obey(self, command):
        """Returns the Pico that runs from now on, and the reply."""
        if command == "restart":
            return Pico(bytes(self.chip.flash[:FLASH_BYTES])), ""
        if command == "status":
            times = [*self.blinks, self.simulator.clock.nanos]
            longest = max(later - earlier for earlier, later in zip(times, times[1:]))
            return self, f"{self.chip.core.cycles} {self.bytes_sent} {len(self.blinks)} {int(longest / 1e6)}"
        if command == "empty":
            self.send_packet()
        elif command == "settle":
            while not self.run():
                pass
        else:
            is_attached = {"attach": True, "detach": False}[command]
            self.host.set_control_lines(dtr=is_attached, rts=is_attached)
        self.run()
        return self, ""


def flash_holding(firmware):
    flash = bytearray(b"\xff" * FLASH_BYTES)
    for segment in ELFFile(firmware).iter_segments("PT_LOAD"):
        if data := segment.data():
            start = segment["p_paddr"] - FLASH_START
            flash[start : start + len(data)] = data
    return flash


@contextlib.contextmanager
def raw_terminal():
    settings = termios.tcgetattr(sys.stdin)
    print("Ctrl-] leaves the emulator.", file=sys.stderr)
    tty.setraw(sys.stdin)
    try:
        yield
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSADRAIN, settings)


def emulate(pico, control):
    sources, is_idle = [sys.stdin, *filter(None, [control])], False
    while sys.stdin in sources or not is_idle:
        for source in select.select(sources, [], [], 0.02 if is_idle else 0)[0]:
            if source is control:
                pico, reply = pico.obey(control.readline().decode().strip())
                control.write(f"{reply}\n".encode())
            elif typed := os.read(sys.stdin.fileno(), 4096):
                if LEAVE in typed:
                    return
                pico.typed += typed
            else:
                sources.remove(sys.stdin)
        is_idle = pico.run() and not pico.shown
        sys.stdout.buffer.write(pico.shown)
        sys.stdout.buffer.flush()
        pico.shown.clear()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("firmware", type=argparse.FileType("rb"), help="the ELF file")
    parser.add_argument("--control", metavar="SOCKET", help="a Unix socket to take commands from")
    arguments = parser.parse_args()

    control = None
    if arguments.control:
        connection = socket.socket(socket.AF_UNIX)
        connection.connect(arguments.control)
        control = connection.makefile("rwb", buffering=0)
    with raw_terminal() if sys.stdin.isatty() else contextlib.nullcontext():
        emulate(Pico(flash_holding(arguments.firmware)), control)


if __name__ == "__main__":
    main()
