/* The nRF51822 of the micro:bit v1. The last 64 KiB of its 256 KiB of flash hold the saves:
   see SAVES in src/flash.rs. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 192K
  RAM   : ORIGIN = 0x20000000, LENGTH = 16K
}
