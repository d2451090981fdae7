/* cortex-m-rt reads the names of interrupt handlers here. This firmware has none. */
