/* The LM3S811. The last 6 KiB of its 64 KiB of flash are left for the saves and the journal. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 58K
  RAM   : ORIGIN = 0x20000000, LENGTH = 8K
}

ASSERT(_stack_start - _stack_end >= 3K, "the shell needs 3 KiB of stack");
