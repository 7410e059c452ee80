"""The blitter in area mode (Hardware Reference Manual, chapter 6).

Not modelled: line mode, area fill, the zero flag and the write pipeline's one-word delay.
"""

from scrollrender.amiga.memory import Registers, register_file
from scrollrender.kernels.compiling import kernel, subroutine, wide
from scrollrender.pixels.arrays import Ints, Words

BLITTER = register_file(
    "bltcon0 bltcon1 bltafwm bltalwm bltapt bltbpt bltcpt bltdpt bltamod bltbmod bltcmod bltdmod "
    "bltadat bltbdat bltcdat bltsizv bltsizh "
    "blits clocks"  # These two are not hardware. They count work until they are cleared.
)

# BLTCON0: A's shift in bits 15-12, then the channels, then the minterm.
USE_A, USE_B, USE_C, USE_D = 0x800, 0x400, 0x200, 0x100
COPY_A = USE_A | USE_D | 0xF0
COOKIE_CUT = USE_A | USE_B | USE_C | USE_D | 0xCA
# BLTCON1: B's shift in bits 15-12.
DESCENDING = 0x2

LOG_FIELDS = (
    *("bltcon0", "bltapt", "bltdpt", "bltdmod", "bltsizh", "bltsizv"),
    *("bltcon1", "bltafwm", "bltalwm", "bltbpt", "bltcpt", "bltamod", "bltbmod", "bltcmod"),
    *("bltadat", "bltbdat", "bltcdat"),
)


@subroutine
def _choose(selector: int, where_set: int, where_clear: int) -> int:
    return where_clear ^ (selector & (where_set ^ where_clear))


@subroutine
def _minterm(terms: int, a: int, b: int, c: int) -> int:
    """Combine three words so that each output bit is bit 4a + 2b + c of `terms`."""
    a0_b0 = _choose(c, -(terms >> 1 & 1), -(terms & 1))
    a0_b1 = _choose(c, -(terms >> 3 & 1), -(terms >> 2 & 1))
    a1_b0 = _choose(c, -(terms >> 5 & 1), -(terms >> 4 & 1))
    a1_b1 = _choose(c, -(terms >> 7 & 1), -(terms >> 6 & 1))
    return _choose(a, _choose(b, a1_b1, a1_b0), _choose(b, a0_b1, a0_b0))


@subroutine
def _shifted(word: int, previous: int, shift: int, descending: bool) -> int:
    if descending:
        return (word << 16 | previous) >> (16 - shift)
    return (previous << 16 | word) >> shift


@kernel
def blit(chip: Words, regs: Registers, log: Ints) -> None:
    """Run the blit that the registers describe, noting it in `log` while that has room."""
    con0, lines, words = regs.bltcon0, regs.bltsizv, regs.bltsizh
    if regs.blits < len(log):
        entry = log[regs.blits]
        entry[0], entry[1], entry[2] = con0, regs.bltapt, regs.bltdpt
        entry[3], entry[4], entry[5] = regs.bltdmod, words, lines
        entry[6], entry[7], entry[8] = regs.bltcon1, regs.bltafwm, regs.bltalwm
        entry[9], entry[10] = regs.bltbpt, regs.bltcpt
        entry[11], entry[12], entry[13] = regs.bltamod, regs.bltbmod, regs.bltcmod
        entry[14], entry[15], entry[16] = regs.bltadat, regs.bltbdat, regs.bltcdat
    use_a, use_b = con0 & USE_A != 0, con0 & USE_B != 0
    use_c, use_d = con0 & USE_C != 0, con0 & USE_D != 0
    regs.blits += 1
    regs.clocks += lines * words * (2 + int(use_b) + int(use_c and use_d))

    descending = regs.bltcon1 & DESCENDING != 0
    step = -1 if descending else 1
    a_shift, b_shift = con0 >> 12 & 15, regs.bltcon1 >> 12 & 15
    wired = len(chip) - 1
    # From here on pointers count words.
    apt, bpt, cpt, dpt = regs.bltapt >> 1, regs.bltbpt >> 1, regs.bltcpt >> 1, regs.bltdpt >> 1
    adat, bdat, cdat = regs.bltadat, regs.bltbdat, regs.bltcdat
    previous_a = previous_b = 0  # The shifters' carry survives line ends.
    for _ in range(lines):
        for word in range(words):
            if use_a:
                adat = wide(chip[apt & wired])
                apt += step
            masked_a = adat
            if word == 0:
                masked_a &= regs.bltafwm
            if word == words - 1:
                masked_a &= regs.bltalwm
            a = _shifted(masked_a, previous_a, a_shift, descending)
            previous_a = masked_a
            b = bdat
            if use_b:
                bdat = wide(chip[bpt & wired])
                bpt += step
                b = _shifted(bdat, previous_b, b_shift, descending)
                previous_b = bdat
            if use_c:
                cdat = wide(chip[cpt & wired])
                cpt += step
            if use_d:
                chip[dpt & wired] = _minterm(con0, a, b, cdat) & 0xFFFF
                dpt += step
        apt += step * (regs.bltamod >> 1) * use_a
        bpt += step * (regs.bltbmod >> 1) * use_b
        cpt += step * (regs.bltcmod >> 1) * use_c
        dpt += step * (regs.bltdmod >> 1) * use_d
    regs.bltapt, regs.bltbpt, regs.bltcpt, regs.bltdpt = 2 * apt, 2 * bpt, 2 * cpt, 2 * dpt
    regs.bltadat, regs.bltbdat, regs.bltcdat = adat, bdat, cdat
