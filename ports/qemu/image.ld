/* flash_start, flash_kb, ram_kb and stack_bytes come from the command line. */
ENTRY(reset)

SECTIONS
{
    . = flash_start;
    .text : {
        KEEP(*(.vectors))
        *(.text .text.*)
    }
    .rodata : ALIGN(4) {
        *(.rodata .rodata.*)
        . = ALIGN(4);
        constructors_start = .;
        KEEP(*(SORT(.init_array.*) .init_array))
        constructors_end = .;
    }
    data_in_flash = ALIGN(8);

    /* The stack comes first, so that an overflow leaves RAM and meets the MPU. */
    .stack 0x20000000 (NOLOAD) : {
        stack_bottom = .;
        . += stack_bytes;
        . = ALIGN(8);
        stack_top = .;
    }
    .data : AT(data_in_flash) {
        data_start = .;
        *(.data .data.*)
        . = ALIGN(8);
        data_end = .;
    }
    .bss (NOLOAD) : {
        *(.bss .bss.* COMMON)
        . = ALIGN(8);
        free_ram_start = .;
    }
    ram_end = 0x20000000 + ram_kb * 1024;

    /DISCARD/ : { *(.ARM.exidx* .ARM.extab*) }
}

ASSERT(free_ram_start <= ram_end,
       "this configuration needs more RAM than the board has: choose a smaller KEM or a larger board")
ASSERT(data_in_flash + SIZEOF(.data) <= flash_start + flash_kb * 1024,
       "this configuration needs more flash than the board has: choose fewer suites or a larger board")
