/* The second of the Pico's two MiB of flash holds the saves and the journal: see src/main.rs. */
MEMORY
{
  BOOT2 : ORIGIN = 0x10000000, LENGTH = 0x100
  FLASH : ORIGIN = 0x10000100, LENGTH = 1024K - 0x100
  RAM   : ORIGIN = 0x20000000, LENGTH = 264K
}
