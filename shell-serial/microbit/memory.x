/* The nRF51822 of the micro:bit v1. The last 104 KiB of its 256 KiB of flash hold the journals and
   the saves: see src/flash.rs. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 152K
  RAM   : ORIGIN = 0x20000000, LENGTH = 16K
}
